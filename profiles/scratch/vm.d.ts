// The parts of TurboWarp's VM, and of a project's JSON, that the scripts here use.

export type Value = string | number | boolean;

export interface Variable {
    name: string;
    type: string;
    value: Value[];
}

export interface Target {
    isStage: boolean;
    visible: boolean;
    variables: Record<string, Variable>;
}

export interface Thread {
    status: number;
    updateMonitor: boolean;
    timer: object | null;
}

export interface Runtime {
    threads: Thread[];
    currentMSecs: number;
    sequencer: {stepThread(thread: Thread): void};
    ext_scratch3_sensing: {_answer: string};
    _primitives: Record<string, (inputs: object, context: {target: Target; thread: Thread}) => unknown>;
    _step(): void;
    getTargetForStage(): Target | undefined;
    greenFlag(): void;
    isActiveThread(thread: Thread): boolean;
    on(event: "SAY", listener: (target: Target, kind: string, message: Value) => void): void;
    precompile(): void;
    requestRedraw(): void;
    setCompilerOptions(options: {warpTimer: boolean}): void;
    updateCurrentMSecs(): void;
}

export interface Machine {
    runtime: Runtime;
    extensionManager: {isBuiltinExtension(id: string): boolean};
    _loadExtensions(ids: Set<string>): Promise<unknown>;
    deserializeProject(project: Project): Promise<void>;
    emitWorkspaceUpdate(): void;
    loadProject(json: string): Promise<void>;
}

export interface ZipStream {
    on(event: "data", listener: (piece: Uint8Array) => void): ZipStream;
    on(event: "error", listener: (error: Error) => void): ZipStream;
    on(event: "end", listener: () => void): ZipStream;
    pause(): void;
    resume(): void;
}

export interface ZipEntry {
    internalStream(type: "uint8array"): ZipStream;
}

export interface ZipReader {
    loadAsync(bytes: Uint8Array, options?: {checkCRC32: boolean}): Promise<{file(name: RegExp): ZipEntry[]}>;
}

export interface Packages {
    VM: new () => Machine;
    JSZip: ZipReader;
}

export interface Project {
    projectVersion: number;
    targets?: unknown;
    monitors?: unknown;
}
