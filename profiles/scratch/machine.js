// Starts TurboWarp's VM, which is built for a browser, with no screen, sound or network.
"use strict";

const fs = require("node:fs");
const v8 = require("node:v8");
const {Script} = require("node:vm");

/** @import {Machine, Packages} from "./vm" */

// What prepare.js leaves for run.js. scratch.toml names them too.
const projectFile = "checked.json";
const cacheFile = "machine.cache";

function standInForBrowser() {
    const nothing = () => {};
    const element = () => ({style: {}, appendChild: nothing, getContext: () => null});
    const globals = {
        window: globalThis,
        self: globalThis,
        document: {head: element(), createElement: element, addEventListener: nothing},
        navigator: {userAgent: "", language: "en", languages: ["en"], onLine: false},
        // The VM would warn of each costume and sound, on the stream that carries the output.
        console: {debug: nothing, log: nothing, info: nothing, warn: nothing, error: nothing},
        fetch: () => Promise.reject(new Error("there is no network")),
        // Node loads these on first use, which takes longer than a small project does.
        performance: {now: Date.now, mark: nothing, measure: nothing},
    };
    for (const [name, value] of Object.entries(globals)) {
        Object.defineProperty(globalThis, name, {value, configurable: true, writable: true});
    }
    // A browser goes on too. The music extension leaves one for each instrument that it cannot fetch.
    process.on("unhandledRejection", nothing);
}

/**
 * @param {Buffer} [cachedData] V8's code for the VM, which halves the time to start. V8 passes over one that is stale.
 * @returns {{packages: Packages, script: Script}}
 */
function loadPackages(cachedData) {
    // V8 refuses code that was cached under other flags. These have had their effect, and differ with the limits.
    v8.setFlagsFromString("--max-old-space-size=0 --max-semi-space-size=0 --stack-size=984");
    standInForBrowser();
    const filename = `${__dirname}/scaffolding-min.js`;
    const script = new Script(fs.readFileSync(filename, "utf8"), {filename, cachedData});
    script.runInThisContext({displayErrors: false});
    return {packages: Reflect.get(globalThis, "Scaffolding").Packages, script};
}

/**
 * @param {Packages} packages
 * @returns {Machine}
 */
function makeMachine(packages) {
    const machine = new packages.VM();
    // As in Scratch, other scripts get a turn every half second while one runs without screen refresh.
    machine.runtime.setCompilerOptions({warpTimer: true});
    // It describes the scripts to an editor, by a recursion as deep as a script is long.
    machine.emitWorkspaceUpdate = () => {};
    // Each monitor would copy its list in every frame, for a screen that is not there.
    const deserialize = machine.deserializeProject.bind(machine);
    machine.deserializeProject = project => deserialize({...project, monitors: []});
    return machine;
}

module.exports = {cacheFile, loadPackages, makeMachine, projectFile};
