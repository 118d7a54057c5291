// Takes the project's JSON out of a stranger's file, and says what is wrong with one that is no Scratch project.
"use strict";

/** @import {Project, ZipEntry, ZipReader} from "./vm" */

// Stated in docs/limits.md.
const largestJsonMib = 64;

// Its message is complete, and is for the project's author.
class Refusal extends Error {}

/**
 * The size in a zip's directory can be false, so this counts.
 * @param {ZipEntry} entry
 * @returns {Promise<Buffer>}
 */
function inflate(entry) {
    return new Promise((resolve, reject) => {
        /** @type {Uint8Array[]} */
        const pieces = [];
        let size = 0;
        const stream = entry.internalStream("uint8array");
        stream.on("data", piece => {
            size += piece.length;
            if (size <= largestJsonMib * 2 ** 20) {
                pieces.push(piece);
            } else {
                stream.pause();
                reject(new Refusal(`project.json is larger than the limit of ${largestJsonMib} MiB`));
            }
        });
        stream.on("error", reject).on("end", () => resolve(Buffer.concat(pieces.splice(0)))).resume();
    });
}

/**
 * @param {Buffer} bytes
 * @param {ZipReader} zipReader
 * @returns {Promise<Buffer>}
 */
async function unzip(bytes, zipReader) {
    try {
        const zip = await zipReader.loadAsync(bytes);
        const [entry] = [...zip.file(/^project\.json$/), ...zip.file(/^[^/]*\/project\.json$/)];
        if (!entry) {
            const isSprite = zip.file(/^sprite\.json$/).length > 0;
            throw new Refusal(isSprite ? "this is one sprite, not a whole project" : "the zip has no project.json");
        }
        const json = await inflate(entry);
        await zipReader.loadAsync(bytes, {checkCRC32: true});
        return json;
    } catch (error) {
        if (error instanceof Refusal || !(error instanceof Error)) throw error;
        throw new Refusal(`the zip is damaged: ${error.message}`);
    }
}

/**
 * @param {Buffer} bytes an .sb3 file, or its project.json alone
 * @param {ZipReader} zipReader
 * @returns {Promise<string>}
 */
async function jsonOf(bytes, zipReader) {
    const start = bytes.toString("latin1", 0, 16);
    if (start === "") throw new Refusal("the file is empty");
    if (start.startsWith("ScratchV0")) throw new Refusal("this is a Scratch 1 project; save it again from Scratch 3");
    const zipped = start.startsWith("PK");
    const json = new TextDecoder().decode(zipped ? await unzip(bytes, zipReader) : bytes);
    if (/^\s*\{/.test(json)) return json;
    throw new Refusal(zipped ? "project.json is not a JSON object" : "this is not a Scratch project: an .sb3 is a zip");
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
function isObject(value) {
    return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * Takes away blocks that nothing leads to until none is left, or a circle is.
 * @param {Record<string, unknown>} blocks
 * @returns {boolean}
 */
function hasCircle(blocks) {
    /** @type {Map<unknown, {leadsTo: unknown[], ways: number}>} */
    const graph = new Map();
    for (const [id, block] of Object.entries(blocks)) {
        if (!isObject(block)) continue;  // a variable's reporter that lies loose
        graph.set(id, {leadsTo: [block.next, ...Object.values(block.inputs ?? {}).flat()], ways: 0});
    }
    const after = (/** @type {{leadsTo: unknown[]}} */ node) => node.leadsTo.flatMap(id => graph.get(id) ?? []);
    for (const node of graph.values()) after(node).forEach(next => next.ways++);
    const free = [...graph.values()].filter(node => node.ways === 0);
    for (const node of free) free.push(...after(node).filter(next => --next.ways === 0));
    return free.length < graph.size;
}

/** @param {unknown} target */
function checkTarget(target) {
    if (!isObject(target) || typeof target.name !== "string") throw new Refusal("a sprite has no name");
    const damaged = (/** @type {string} */ cause) => new Refusal(`${JSON.stringify(target.name)} is damaged: ${cause}`);
    const [blocks, variables, lists] = ["blocks", "variables", "lists"].map(key => {
        const part = target[key] ?? {};
        if (!isObject(part)) throw damaged(`its "${key}" is not a JSON object`);
        return part;
    });
    if (!Object.values(variables).every(Array.isArray)) throw damaged("a variable has no name and value");
    if (!Object.values(lists).every(list => Array.isArray(list) && Array.isArray(list[1]))) {
        throw damaged("a list has no name and items");
    }
    const isBlock = (/** @type {unknown} */ block) => isObject(block) && typeof block.opcode === "string";
    if (!Object.values(blocks).every(block => isBlock(block) || Array.isArray(block))) {
        throw damaged("a block has no opcode");
    }
    if (hasCircle(blocks)) throw damaged("a script leads back into itself");
}

/**
 * This build of the VM has no schema, and would fail on such damage only once the project runs, if at all.
 * @param {Project} project
 */
function checkShape(project) {
    if (project.projectVersion !== 3) throw new Refusal("this is a Scratch 2 project; save it again from Scratch 3");
    if (!Array.isArray(project.targets)) throw new Refusal('"targets" in project.json is not a list');
    project.targets.forEach(checkTarget);
    const stages = project.targets.filter(target => target.isStage).length;
    if (stages !== 1) throw new Refusal(`the project has ${stages} stages, not one`);
}

module.exports = {checkShape, jsonOf, Refusal};
