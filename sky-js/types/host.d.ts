/** A byte buffer returned by Java, which `toArrayBuffer` converts. */
export interface HostBytes {
  readonly hostBytes: unique symbol;
}

export interface CallSite {
  getFileName(): string | null;
  getFunctionName(): string | null;
  getLineNumber(): number;
}

/** The Java functions that sky-js can call, grouped by the class that registers them. */
export interface Host {
  // Realm
  evaluateScript(name: string, script: string): any;
  evaluateModule(path: string): any;
  loadUninterruptibly<T>(loader: () => T): T;
  isStopped(): boolean;
  settleCell(valueIsPromise: boolean): void;
  failCell(report: string): void;
  setTimer(cellId: number, delayMillis: number, callback: () => void): number;
  clearTimer(id: number): void;
  refTimer(id: number, referenced: boolean): void;

  // ResultFunctions
  writeText(text: string): void;
  writeNotice(line: string): void;
  writeReport(lines: string): void;
  emitImageBytes(bytes: ArrayBufferView): void;
  emitImageUrl(url: string): void;
  setResponseMeta(json: string): void;
  getRequestMeta(): string;
  getWorkingDirectory(): string;

  // SkyFunctions
  listSkyMethods(): string;
  findClosestMatch(word: string, candidates: string): string | null;
  getDocumentation(subject: string): string;
  callSky(
    cellId: number,
    method: string,
    json: string,
    resolve: (json: string, screenshotUrls: ArrayLike<string>) => void,
    reject: (code: string, sent: string, message: string) => void,
  ): void;

  // EngineInternals
  getClassName(object: object): string;
  getPromiseState(promise: object): "pending" | "fulfilled" | "rejected";
  getPromiseResult(promise: object): unknown;
  getProxyTarget(object: object): object | null;
  peekIterator(iterator: object, callback: (...item: unknown[]) => void): void;

  // ModuleLinker
  resolveModule(specifier: string, referrer: string, condition: "import" | "require"): string;
  isInPackage(id: string): boolean;
  isEsModule(id: string): boolean;
  invalidateChangedModules(): boolean;
  linkModule(id: string, getExportNamesJson: (id: string) => string): string;
  finishImport(name: string): void;
  getCommonJsSource(id: string): string;
  getBundledSource(path: string): string | null;

  // NodeFunctions
  getElapsedMillis(): number;
  toBytes(text: string, encoding: string): HostBytes;
  toText(bytes: ArrayBufferView, encoding: string): string;
  decodeStrictBase64(text: string): string | null;
  computeDigest(algorithm: string, data: ArrayBufferView): HostBytes;
  compareBytes(left: ArrayBufferView, right: ArrayBufferView): number;
  generateRandomBytes(count: number): HostBytes;
  getSystemProperty(key: string): string;

  // FileFunctions
  readFile(path: string): HostBytes;
  stat(path: string): string;
  lstat(path: string): string;
  readdir(path: string): string;
  realpath(path: string): string;
  readlink(path: string): string;
  access(path: string, mode: number): void;
  writeFile(path: string, bytes: ArrayBufferView, flag: string): void;
  truncate(path: string, length: number): void;
  utimes(path: string, accessTimeMillis: number, modifiedTimeMillis: number): void;
  mkdir(path: string): void;
  unlink(path: string): void;
  rmdir(path: string): void;
  copyFile(source: string, destination: string, exclusive: boolean): void;
  rename(source: string, destination: string): void;
}
