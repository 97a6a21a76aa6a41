"""A game master for tests: types commands, and fails loudly on the unexpected."""

from pathlib import Path


class GameMaster:
    def __init__(self, table):
        self.table = table

    @property
    def fight(self):
        return self.table.fight

    @property
    def question(self):
        return self.table.question

    def attempt(self, line):
        reply = self.table.run(line.strip())
        if reply.refusal and reply.refusal.code == "internal":
            report = Path(reply.refusal.message.rpartition("Details: ")[2])
            raise AssertionError(report.read_text(encoding="utf-8"))
        return reply

    def do(self, script):
        """Run each line, all of which must succeed, and give the last reply."""
        for line in script.strip().splitlines():
            reply = self.attempt(line)
            assert reply.refusal is None, f"{line.strip()}: {reply.refusal.message}"
        return reply

    def play_on(self):
        """One step of play: the usual answer, the autopilot's move, or the GM's for want of one."""
        fight, history = self.fight, self.table.encounter.history
        if self.question:
            return self.do(f"answer {self.question.default}")
        if fight.system.has_autopilot:
            return self.do("auto")
        foes = fight.foes_of(fight.active)
        has_struck = history.step(history.place.head).command.startswith("hurt")
        return self.do("end" if has_struck or not foes else f'hurt "{foes[-1].name}" 2d6')

    def get(self, path):
        return self.do(f"get {path}").value

    def refused(self, line):
        """The refusal, which must have changed nothing."""
        before = self.table.encounter.memento()
        reply = self.attempt(line)
        assert reply.refusal is not None, f"{line} was not refused"
        assert self.table.encounter.memento() == before
        return reply.refusal
