// The shapes of what Python sends. Only the type checker reads this file.

type Point = [x: number, y: number];
type Line = [text: string, tone: string][];
type Area = { left: number; top: number; right: number; bottom: number };
type Status = "active" | "fleeing" | "yielded" | "unconscious" | "dead" | "escaped" | "dormant";

// These follow tracker/engine/views/, as tracker/analysis/frozen_view.py lays them out.

type Column = { label: string; shape: "figure" | "pips" | "bar"; short_for: string };
type Gauge = { text: string; value: number; most: number; tone: string };
type Ring = { centre: Point; radius: number; label: string; kind: string };
type Link = { source: string; target: string; tone: string };
type Marker = { at: Point; glyph: string; label: string };
type Ground = { area: Area; kind: string; diagonal?: "rising" | "falling" | null };
type Trail = { token: string; path: Point[] };

interface Token {
  id: string;
  name: string;
  mark: string;
  side: string;
  status: Status;
  at: Point;
  hidden: boolean;
  conditions: string[];
  severity: string;
  wounds: string[];
}

interface Figure {
  token: Token;
  hurt: string;
  timelines: Record<string, Line>;
  gauges: Gauge[];
  detail: { sheet: Line[]; rings: Ring[]; orders: string };
}

interface Board {
  phase: "setup" | "fighting" | "finished";
  system: string;
  clock: string;
  verdict: string;
  turn?: string | null;
  sides: string[];
  columns: Column[];
  legend: Record<string, string>;
  pending: Line[];
  unit?: "metres" | "tiles" | null;
  scene: string;
  ground: Ground[];
  links: Link[];
  markers: Marker[];
  explored?: Area[] | null;
  has_map: boolean;
  in_feet: boolean;
}

interface View {
  tally: Line[];
  board: Board;
  order: string[];
  headings: Record<string, Line>;
  figures: Record<string, Figure>;
  trails: Trail[];
}

// A line has its working only in an export for the GM.

type Sum = [label: string, total: string, terms: [value: string, label: string, source: string][]];
type Changes = [unknown] | { [key: string]: Changes };

interface LogLine {
  when: string;
  text: string;
  kind?: string;
  odds?: string;
  sums?: Sum[];
}

// What a page and its map tell each other.

/** `near` is the fighter within a finger's width of the tap, and `on` the one right under it. */
type Tap = { at: Point; near?: string; on?: string };

/** A place that is being chosen or pointed at, and what would come of going there. */
type Aiming = { at: Point; tone: string; path?: Point[]; rings?: Ring[]; label?: string };
