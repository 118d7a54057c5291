// Scratch's compile step: loads the project once, and leaves it and the VM in forms that are quick to load again.
"use strict";

const fs = require("node:fs");
const v8 = require("node:v8");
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
function saveWhenParsed(machine) {
    const deserialize = machine.deserializeProject.bind(machine);
    machine.deserializeProject = project => {
        checkShape(project);
        project.monitors = [];  // each would copy its list in every frame, for a screen that is not there
        fs.writeFileSync(projectFile, v8.serialize(project));
        return deserialize(project);
    };
}

/** @param {string} file */
async function prepare(file) {
    const {packages, script} = loadPackages();
    const machine = makeMachine(packages);
    refuseOutsideExtensions(machine);
    saveWhenParsed(machine);
    await machine.loadProject(await jsonOf(fs.readFileSync(file), packages.JSZip));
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
