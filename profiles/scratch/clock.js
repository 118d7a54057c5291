// The time as a project sees it: the CPU time that it has used, plus the time that it has waited, which is skipped.
// So waiting costs the judge nothing, and a busy host does not change a verdict.
"use strict";

function cpuMs() {
    const {user, system} = process.cpuUsage();
    return (user + system) / 1000;
}

class Clock {
    #origin = cpuMs();
    #skippedMs = 0;
    #lastId = 0;
    /** @type {Map<number, {dueMs: number, action: () => void}>} */
    #timers = new Map();

    // The VM times "say for 2 seconds" with setTimeout, and "days since 2000" with Date.now.
    takeOverTimers() {
        const dateMs = Date.now;
        Date.now = () => dateMs() + Math.floor(this.#skippedMs);
        Object.assign(globalThis, {
            setTimeout: (/** @type {() => void} */ action, /** @type {unknown} */ delayMs) => {
                this.#timers.set(++this.#lastId, {dueMs: this.nowMs() + (Number(delayMs) || 0), action});
                return this.#lastId;
            },
            clearTimeout: (/** @type {number} */ id) => this.#timers.delete(id),
        });
    }

    nowMs() {
        return cpuMs() - this.#origin + this.#skippedMs;
    }

    /** @param {number} timeMs */
    skipTo(timeMs) {
        this.#skippedMs += Math.max(0, timeMs - this.nowMs());
    }

    fireTimers() {
        const nowMs = this.nowMs();
        for (const [id, timer] of [...this.#timers]) {
            if (timer.dueMs <= nowMs && this.#timers.delete(id)) timer.action();
        }
    }
}

module.exports = {Clock};
