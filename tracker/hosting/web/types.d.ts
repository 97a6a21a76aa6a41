// These follow tracker/hosting/messages.py. Only the type checker reads this file.

type Blank = { title: string; text: string; about: string; options: string[]; is_optional: boolean };
type Stop = { label: string; at: Point };
type Answer = { word: string; label: string; detail: string; refusal: string | null };
type Throw = { sides: number; faces_wanted: number };

type Choice = {
  id: string;
  key: string;
  label: string;
  detail: string;
  refusal: string | null;
  about: string | null;
  path: string[];
} & (
  | { kind: "command"; command: string }
  | { kind: "menu" | "aim"; title: string }
  | { kind: "form"; title: string; blanks: Blank[] }
);

interface Preview {
  command: string;
  text: string;
  path: Point[];
  rings: Ring[];
  warning: string;
  refusal: string | null;
}

interface Question {
  who: string;
  text: string;
  own: boolean;
  options: Answer[];
  throw: Throw | null;
  direction: number;
}

interface HeldRequest {
  id: string;
  kind: "action" | "proposal";
  words: string;
  state: "waiting" | "allowed" | "changed" | "refused" | "lapsed";
  answer: string;
}

interface Seat {
  name: string;
  player: string | null;
  revision: string;
  view: View;
  own: string[];
  log: LogLine[];
  prompt: "turn" | "question" | null;
  question: Question | null;
  choices: Choice[];
  suggestion: { command: string; label: string } | null;
  seats: { player: string; tokens: string[]; connected: boolean; awaited: boolean }[];
  requests: HeldRequest[];
  was_undone: boolean;
  feet: boolean;
}

// The page's own.

type Contact = "connecting" | "live" | "lost" | "closed";

/** One thing that the dock can show. */
interface Panel {
  /** A short one leaves the map its size, so that the ground keeps still under a finger. */
  isShort: boolean;
  /** Catch up with the seat. This throws `Refused` if the panel is no longer offered. */
  load?(seat: Seat): Promise<void>;
  contents(seat: Seat): HTMLElement[];
  /** The fighter whom it is about. */
  subject?: string;
}
