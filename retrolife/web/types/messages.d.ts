// What the page and its workers say to each other.

type Language = "en" | "ru";
type Bytes = Uint8Array<ArrayBuffer>;
/** A file's path and content; no content means that it is deleted. */
type Change = [path: string, content: Bytes | undefined];
type MouseAction = "press" | "drag" | "release" | "wheel-up" | "wheel-down";

/** What `retrolife web` writes into the page. */
interface Settings {
  command: string[];
  language: Language | null;
  files: [path: string, base64: string][];
  showsRun: boolean;
  window: [columns: number, rows: number];
  seed: number | null;
  lock: object;
  font: string;
  palette: number[][];
  words: Record<string, Record<Language, string>>;
}

/** The first message to a worker. `entry` is the Python module whose `main` it calls. */
interface Boot {
  entry: string;
  lock: object;
  /** In bytes. Beyond it, Python raises MemoryError. */
  mostMemory?: number;
  parts: Record<"wasm" | "library" | "packages" | "loader" | "glue", Bytes>;
}

/** Video memory. Columns and rows are counted from 1. */
interface Frame {
  columns: number;
  rows: number;
  characters: Bytes;
  attributes: Bytes;
  text: string;
  cursor?: [column: number, row: number];
  /** So many top rows hold 40-column cells, each as two. */
  wideRows: number;
  /** The graphics screen, a byte a pixel. The text is then under it. */
  image?: [width: number, height: number, colours: Bytes];
  bells: number;
  /** A text editor is open, and needs the keys that are otherwise the browser's. */
  takesAllKeys: boolean;
  unsaved: boolean;
  language: Language;
}

type ToMachine =
  | { kind: "insert"; files: Change[]; command: string[]; language: Language; window: number[]; seed?: number }
  | { kind: "eject" }
  | { kind: "prepare" } // start the second worker, before a pupil's program needs it
  | { kind: "start"; command: string[] }
  | { kind: "open"; name: string }
  | { kind: "files"; files: Change[] }
  | { kind: "zip"; names: string[] }
  | { kind: "language"; language: Language }
  | { kind: "key"; name: string; letter: string }
  | { kind: "paste"; text: string }
  | { kind: "mouse"; action: MouseAction; column: number; row: number };

type FromMachine =
  | { kind: "booted" }
  | { kind: "failed"; cause: string }
  | ({ kind: "frame" } & Frame)
  | { kind: "changed"; files: Change[] }
  | { kind: "zipped"; content: Bytes }
  | { kind: "notice"; text: string }
  | { kind: "ejected" };
