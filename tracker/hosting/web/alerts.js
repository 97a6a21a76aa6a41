// Telling a player who is not looking that it is their go.

const VIBRATION_MILLISECONDS = [150, 80, 150];
const CHIME_HERTZ = [660, 880];
const NOTE_SECONDS = 0.16;

/**
 * It differs for the same question put again, and not for what others do meanwhile.
 * @param {Seat} seat
 */
function questionRevision({ revision }) {
  return revision.split(".")[2];
}

class Alerts {
  #occasion = "";
  /** An iPhone's browser cannot vibrate, so there is a chime for those who want one. */
  #chimes = remembered("chime") === "on";
  /** @type {AudioContext | null} */
  #audio = null;

  constructor() {
    const button = byId("chime");
    button.setAttribute("aria-pressed", String(this.#chimes));
    button.onclick = () => {
      this.#chimes = !this.#chimes;
      button.setAttribute("aria-pressed", String(this.#chimes));
      remember("chime", this.#chimes ? "on" : "off");
      this.#wakeAudio();
      this.#chime();
    };
    // A browser lets a page start its sound only during a tap.
    addEventListener("click", () => this.#wakeAudio());
  }

  /**
   * @param {Seat} seat
   * @param {boolean} isLooking Whether this follows at once on the player's own action.
   */
  show(seat, isLooking) {
    const { clock, turn } = seat.view.board;
    const occasion = isWanted(seat) ? JSON.stringify([clock, turn, questionRevision(seat)]) : "";
    if (occasion && occasion !== this.#occasion && !isLooking) {
      if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(VIBRATION_MILLISECONDS);
      this.#chime();
    }
    this.#occasion = occasion;
  }

  #wakeAudio() {
    if (!this.#chimes) return;
    this.#audio ??= new AudioContext();
    this.#audio.resume();
  }

  #chime() {
    const audio = this.#audio;
    if (!audio || !this.#chimes) return;
    for (const [index, frequency] of CHIME_HERTZ.entries()) {
      const start = audio.currentTime + index * NOTE_SECONDS;
      const end = start + 2 * NOTE_SECONDS;
      const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
      volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, end);
      note.connect(volume).connect(audio.destination);
      note.start(start);
      note.stop(end);
    }
  }
}
