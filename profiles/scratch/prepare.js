// Scratch's compile step: unpacks the project, tries to load it, and leaves V8's code for the VM.
"use strict";

const fs = require("node:fs");
const {cacheFile, loadPackages, makeMachine, projectFile} = require("./machine.js");
const {checkShape, jsonOf, Refusal} = require("./unpack.js");

/** @import {Machine} from "./vm" */

/** @param {Machine} machine */
function refuseOutsideExtensions(machine) {
    const loadExtensions = machine._loadExtensions.bind(machine);
    machine._loadExtensions = ids => {
        const outside = [...ids].find(id => !machine.extensionManager.isBuiltinExtension(id));
        if (outside === undefined) return loadExtensions(ids);
        throw new Refusal(`the project needs the extension ${JSON.stringify(outside)}, which is not part of Scratch`);
    };
}

/**
 * Catches the project between the VM's parser, which knows the oddities of saved files, and its loader.
 * @param {Machine} machine
 */
function checkWhenParsed(machine) {
    const deserialize = machine.deserializeProject.bind(machine);
    machine.deserializeProject = project => {
        checkShape(project);
        return deserialize(project);
    };
}

/** @param {string} file */
async function prepare(file) {
    const {packages, script} = loadPackages();
    const machine = makeMachine(packages);
    refuseOutsideExtensions(machine);
    checkWhenParsed(machine);
    const json = await jsonOf(fs.readFileSync(file), packages.JSZip);
    fs.writeFileSync(projectFile, json);
    await machine.loadProject(json);
    // The cache holds only functions that have run.
    machine.runtime.precompile();
    fs.writeFileSync(cacheFile, script.createCachedData());
}

// An extension's timers would keep Node running.
prepare(process.argv[2]).then(() => process.exit(0), error => {
    const cause = error instanceof Refusal ? error.message : `project.json is damaged: ${error?.message ?? error}`;
    fs.writeFileSync(2, `${cause}\n`);
    process.exit(1);
});
