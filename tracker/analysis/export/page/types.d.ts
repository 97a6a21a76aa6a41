// These follow tracker/analysis/export/page_frames.py. Only the type checker reads this file.

interface Frame {
  step: number;
  round: number;
  turns: number;
  command?: string;
  lines: LogLine[];
  changes: Changes;
}
