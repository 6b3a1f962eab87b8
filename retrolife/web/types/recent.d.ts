// What some browsers have, and TypeScript does not describe yet.

interface Navigator {
  keyboard?: { lock(keys: string[]): Promise<void> };
}

interface Uint8ArrayConstructor {
  fromBase64?(base64: string): Bytes;
}

interface DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}
