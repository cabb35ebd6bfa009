// What the page and its workers send each other.

interface PhoneRequest {
  method: string;
  url: string;
  headers: [string, string][];
  body: ArrayBuffer;
}

/** Where the page is, the cookies that its own scripts have set, and the headers that its browser would add. */
interface PhonePage {
  url: string;
  cookie: string;
  headers: [string, string][];
}

type RefusalCode = "no_room" | "not_kept" | "not_done" | "not_stored";

interface PhoneReply {
  status: number;
  headers: [string, string][];
  body: Uint8Array<ArrayBuffer>;
  /** The body, if it is a whole page that a later start may paint. */
  page?: string;
}

/** An array, as NumPy and onnxruntime both know it. */
interface Shaped {
  data: Uint8Array<ArrayBuffer> | Int32Array<ArrayBuffer> | Float32Array<ArrayBuffer>;
  shape: number[];
  type: string;
}

/** What a job on a photo asks of the browser. `jobs.py` makes it. */
interface Need extends Shaped {
  kind: "decode" | "encode" | "network";
  longSide?: number;
  quality?: number;
  name?: string;
}

/** onnxruntime's two files and a network's, by their endings. */
type PictureFiles = Partial<Record<"mjs" | "wasm" | "onnx", ArrayBuffer>>;

interface BuiltFile {
  /** Its name on the host. */
  source: string;
  /** As it is downloaded. */
  size: number;
  /** As it is stored. */
  sha256: string;
  headers: Record<string, string>;
}

/** `building.py` writes it; `shell.py` says what the parts are. */
declare const BUILD: {
  shell: string;
  folders: string[];
  policy: string;
  root: string;
  version: string;
  files: Record<string, BuiltFile>;
};

interface DiskState {
  revision: string;
  size: number;
  cookies: string;
}

interface DiskChange {
  /** The revision that it was made to. */
  after: string;
  state: DiskState;
  changed: Map<number, Uint8Array>;
  blockCount: number;
}

interface Disk {
  /** The blocks are left out if the revision is the known one. */
  read(knownRevision: string): Promise<{ state: DiskState; blocks: Uint8Array[] }>;
  /** False if another tab has written meanwhile. */
  write(change: DiskChange): Promise<boolean>;
}
