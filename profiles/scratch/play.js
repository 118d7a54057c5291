// Plays a loaded project from the green flag until no script runs, frame after frame with no pause between.
"use strict";

/** @import {Clock} from "./clock.js" */
/** @import {Runtime, Thread, Value} from "./vm" */

const frameMs = 1000 / 30;
const threadStatus = {awaitsPromise: 1, awaitsFrame: 3, done: 4};

/**
 * Whether only the passing of time, or an answer, can move it on. `timer` is set during a wait block.
 * @param {Thread} thread
 * @returns {boolean}
 */
function rests(thread) {
    return thread.status === threadStatus.awaitsPromise || thread.status === threadStatus.awaitsFrame ||
        thread.status === threadStatus.done || Boolean(thread.timer);
}

/**
 * The VM would go on asking each wait block whether it is over, though its time stands still within a frame.
 * @param {Runtime} runtime
 */
function endFrameWhenAllRest(runtime) {
    const stepThread = runtime.sequencer.stepThread.bind(runtime.sequencer);
    runtime.sequencer.stepThread = thread => {
        stepThread(thread);
        if (thread.timer && runtime.threads.every(rests)) runtime.requestRedraw();
    };
}

// Stands for the person at the screen, who reads what is said and answers one question at a time.
class Audience {
    /** @type {Value} */
    lastSaid = "";
    #runtime;
    #answers;
    /** @type {{thread: Thread, resume: (nothing?: undefined) => void}[]} */
    #askers = [];

    /**
     * @param {Runtime} runtime
     * @param {string[]} answers
     */
    constructor(runtime, answers) {
        this.#runtime = runtime;
        this.#answers = answers.values();
        runtime.on("SAY", (_target, kind, message) => {
            if (kind === "say") this.lastSaid = message;
        });
        runtime._primitives.sensing_askandwait = (_inputs, {target, thread}) => {
            // A sprite that shows asks in its speech bubble, and the answer empties that.
            if (target.visible && !target.isStage) this.lastSaid = "";
            return new Promise(resume => this.#askers.push({thread, resume}));
        };
    }

    /** @returns {boolean} whether there was a question, from a script that has not been stopped since */
    answerOne() {
        for (let asker = this.#askers.shift(); asker; asker = this.#askers.shift()) {
            if (!this.#runtime.isActiveThread(asker.thread)) continue;
            this.#runtime.ext_scratch3_sensing._answer = this.#answers.next().value ?? "";
            asker.resume();
            return true;
        }
        return false;
    }
}

/**
 * @param {Runtime} runtime
 * @param {Clock} clock
 * @param {string[]} answers
 * @param {number} timeoutMs
 * @returns {Promise<{inTime: boolean, lastSaid: Value}>}
 */
async function play(runtime, clock, answers, timeoutMs) {
    const audience = new Audience(runtime, answers);
    const isRunning = () => runtime.threads.some(thread => !thread.updateMonitor && runtime.isActiveThread(thread));
    const settlePromises = () => new Promise(setImmediate);
    endFrameWhenAllRest(runtime);
    runtime.updateCurrentMSecs = () => {
        runtime.currentMSecs = Math.floor(clock.nowMs());
    };

    const deadlineMs = clock.nowMs() + timeoutMs;
    runtime.greenFlag();
    while (isRunning() && clock.nowMs() <= deadlineMs) {
        const frameEndMs = clock.nowMs() + frameMs;
        runtime._step();
        await settlePromises();
        if (!audience.answerOne() && isRunning() && runtime.threads.every(rests)) clock.skipTo(frameEndMs);
        clock.fireTimers();
        await settlePromises();
    }
    return {inTime: clock.nowMs() <= deadlineMs, lastSaid: audience.lastSaid};
}

module.exports = {play};
