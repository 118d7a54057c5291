// Calls a checker of scratch-judge's kind, checker.js, on the JSON {input, output, expected} from standard input.
// Prints its {score, reason}, or else says on standard error what is wrong with it and exits with 1.
"use strict";

const fs = require("node:fs");
const {inspect} = require("node:util");
const {compileFunction} = require("node:vm");

const filename = "checker.js";

/**
 * The ways to read the source, each as the body of a function that returns the checker. The first that parses counts.
 * @param {string} source
 * @returns {string[]}
 */
function readings(source) {
    const declared = "\n;return typeof checker === 'function' ? checker : module.exports";
    return [
        // What a function's toString() gives, for an ordinary one and for a method.
        `const value = (${source.replace(/;\s*$/, "")}\n); return typeof value === 'function' ? value : module.exports`,
        source + declared,
        `return Object.values({${source}\n})[0]`,
        source.replace(/^export\s+default\b/m, "module.exports =").replace(/^export\s+/gm, "") + declared,
    ];
}

/**
 * @param {string} source
 * @returns {Function}
 */
function compile(source) {
    const errors = [];
    for (const body of readings(source)) {
        try {
            return compileFunction(body, ["module", "exports", "require"], {filename});
        } catch (error) {
            errors.push(error);
        }
    }
    throw errors.at(-1);
}

/**
 * @param {string} source
 * @returns {Function}
 */
function load(source) {
    const own = {exports: {}};
    const given = compile(source)(own, own.exports, require);
    const checker = [given, given?.checker, given?.default].find(each => typeof each === "function");
    return checker ?? fail("has no function; export one, or name it checker");
}

/**
 * @param {string} cause
 * @returns {never}
 */
function fail(cause) {
    fs.writeFileSync(2, `\n${cause}\n`);
    process.exit(1);
}

async function check() {
    // What the checker logs must not pass for its result.
    Object.defineProperty(process, "stdout", {get: () => process.stderr});
    const {input, output, expected} = JSON.parse(fs.readFileSync(0, "utf8"));
    const result = await load(fs.readFileSync(filename, "utf8").replace(/^#!.*/, ""))(input, output, expected);
    const show = (/** @type {unknown} */ value) => inspect(value, {breakLength: Infinity, compact: true});
    if (typeof result !== "object" || result === null) fail(`returned ${show(result)}, not {score, reason}`);
    const {score, reason} = result;
    if (typeof score !== "number" || !(score >= 0 && score <= 100)) {
        fail(`returned the score ${show(score)}, not a number from 0 to 100`);
    }
    if (typeof reason !== "string") fail(`returned the reason ${show(reason)}, not a string`);
    fs.writeFileSync(1, JSON.stringify({score, reason: Buffer.from(reason).toString()}));
    process.exit(0);
}

process.on("beforeExit", () => fail("returned a promise that never settles"));
check().catch(error => fail(`threw ${String(error).replace(/\s+/g, " ")}`));
