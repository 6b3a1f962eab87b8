// What the page and its workers say to each other.

type Language = "en" | "ru";
type Bytes = Uint8Array<ArrayBuffer>;
/** A file's path, its content, and when it was written, in seconds. No content means that it is deleted. */
type Change = [path: string, content: Bytes | undefined, modified: number];
type ScanCodes = [code: number, scan: number];
type MouseAction = "press" | "drag" | "release" | "wheel-up" | "wheel-down";

/** What `retrolife web` writes into the page. */
interface Settings {
  command: string[];
  language: Language | null;
  files: [path: string, base64: string][];
  given: [path: string, sha256: string][];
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
  /** An image, a byte a pixel. The text is then under it. */
  image?: [width: number, height: number, colours: Bytes];
  /** A graphics mode's whole screen. The text is then not seen. */
  graphics?: [width: number, height: number, colours: Bytes, palette: number[][]];
  bells: number;
  /** In hertz; 0 is silence. */
  tone: number;
  /** A text editor is open, and needs the keys that are otherwise the browser's. */
  takesAllKeys: boolean;
  unsaved: boolean;
  language: Language;
}

/** A disk goes in. */
interface Insert {
  files: Change[];
  given: Settings["given"];
  /** The disk's name; none for a visitor who has not been asked. */
  pupil?: string;
  /** What the pupil takes along from the common disk. */
  brought: Change[];
  /** The page's own command, and another to begin with. */
  command: string[];
  start?: string[];
  language: Language;
  window: number[];
  seed?: number;
}

/** It ends the program. Unless it is `sure`, the machine sends it back if there is unsaved work. */
type Switch =
  | { kind: "start"; command: string[]; key?: ScanCodes; sure?: boolean }
  | { kind: "open"; name: string; sure?: boolean };

type ToMachine =
  | ({ kind: "insert" } & Insert)
  | { kind: "eject" }
  | { kind: "prepare" } // start the second worker, before a pupil's program needs it
  | Switch
  | { kind: "files"; files: Change[] }
  | { kind: "nameless" } // the visitor has chosen the common disk
  | { kind: "claim"; pupil: string } // the marks under this name are the disk owner's
  | { kind: "zip"; names: string[]; forTeacher: boolean }
  | { kind: "inspect" | "bring"; files: Change[] }
  | { kind: "language"; language: Language }
  | { kind: "key"; name: string; letter: string }
  | { kind: "paste"; text: string; copies: number } // the number of the last copy that the system's clipboard knew
  | { kind: "mouse"; action: MouseAction; column: number; row: number };

type FromMachine =
  | { kind: "booted" }
  | { kind: "failed"; cause: string }
  | ({ kind: "frame" } & Frame)
  | { kind: "changed"; files: Change[] }
  | { kind: "who"; command: string[]; suggestion: string } // ask for the pupil, then start this
  | { kind: "unsaved"; request: Switch }
  | { kind: "rescued"; name: string; command: string[]; key: ScanCodes }
  | { kind: "strayMarks"; pupil: string; count: number; folder: string }
  | { kind: "zipped"; content: Bytes; files: string[]; marks: number }
  | { kind: "inspected"; isWork: boolean }
  | { kind: "brought"; files: number; marks: number; kept: [name: string, keptAs: string][]; outdated: string[] }
  | { kind: "notBrought"; cause: string }
  | { kind: "copied"; text: string; number: number }
  | { kind: "inserted" }
  | { kind: "ejected" };
