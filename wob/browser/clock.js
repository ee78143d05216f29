// Takes over a document's date, timers, animation frames and randomness. It shares a scope with page.js.

const real = {
  Date, setTimeout: setTimeout.bind(window), clearTimeout: clearTimeout.bind(window),
  frame: requestAnimationFrame.bind(window), now: performance.now.bind(performance),
};

// Frames of one origin share the top's state. A frame of another origin is out of our reach, and keeps real time.
let inherited;
try { inherited = window !== top && top.__wob.state; } catch { /* another origin */ }
const state = inherited || { now: 0, origin: 0, reads: 0, depth: 0, lastId: 0, timers: new Map(), fetches: new Set() };
const paced = !settings.realTime && (window === top || !!inherited);

function elapsed() {
  if (!paced) return real.now();
  // A script that waits in a loop for the time to change would never end.
  if (++state.reads > 100000) state.now++;
  return state.now - state.origin;
}

const today = () => Math.floor(settings.date + elapsed());
window.Date = new Proxy(real.Date, {
  apply: () => new real.Date(today()).toString(),
  construct: (target, args, kind) => Reflect.construct(target, args.length ? args : [today()], kind),
});
real.Date.now = today;
const formatOf = Object.getOwnPropertyDescriptor(Intl.DateTimeFormat.prototype, 'format').get;
Object.defineProperty(Intl.DateTimeFormat.prototype, 'format', {
  get() { return (date = today()) => formatOf.call(this)(date); },
});

const FRAME = 16;

function schedule(callback, delay, args, repeats) {
  // As in a browser, deeply nested timers take at least 4 ms, so a chain of them cannot stop the clock.
  delay = Math.max(Math.floor(delay) || 0, repeats || state.depth > 5 ? 4 : 0);
  const run = typeof callback === 'function' ? () => callback.apply(window, args) : () => window.eval(String(callback));
  state.timers.set(++state.lastId, { run, delay, repeats, due: state.now + delay, depth: state.depth + 1, document });
  return state.lastId;
}

if (paced) {
  const cancel = id => { state.timers.delete(+id); };
  const untilFrame = () => FRAME - (state.now - state.origin) % FRAME;
  Object.assign(window, {
    setTimeout: (callback, delay, ...args) => schedule(callback, delay, args, false),
    setInterval: (callback, delay, ...args) => schedule(callback, delay, args, true),
    requestAnimationFrame: callback => schedule(() => callback(elapsed()), untilFrame(), [], false),
    requestIdleCallback: callback => schedule(callback, 1, [{ didTimeout: false, timeRemaining: () => 50 }], false),
    clearTimeout: cancel, clearInterval: cancel, cancelAnimationFrame: cancel, cancelIdleCallback: cancel,
  });
  performance.now = elapsed;
}

// Runs the first timer that is due by the end, and reports whether there was one.
function fireNext(end) {
  let id, first;
  for (const [key, timer] of state.timers) {
    if (!timer.document.defaultView) state.timers.delete(key);
    else if (timer.due <= end && (!first || timer.due < first.due)) [id, first] = [key, timer];
  }
  if (!first) return false;
  state.now = Math.max(state.now, first.due);
  if (first.repeats) first.due = state.now + first.delay; else state.timers.delete(id);
  state.depth = first.depth;
  try { first.run(); } catch (error) { reportError(error); }
  state.depth = 0;
  return true;
}

function* documents(view = window) {
  try { yield view.document; } catch { return; /* another origin */ }
  for (let i = 0; i < view.length; i++) yield* documents(view[i]);
}

// The browser has been told to hold CSS animations still, so they too move only here.
function arrive(end, step) {
  state.now = Math.max(state.now, end);
  state.reads = 0;
  if (!paced) return;
  for (const each of documents()) {
    for (const animation of each.getAnimations()) {
      if (animation.playState !== 'running' || !(animation.timeline instanceof each.defaultView.DocumentTimeline)) continue;
      const time = animation.currentTime + step * animation.playbackRate;
      if (time < 0 || time >= animation.effect.getComputedTiming().endTime) animation.finish();
      else animation.currentTime = time;
    }
  }
}

function skip(step) {
  const end = state.now + step;
  while (fireNext(end));
  arrive(end, step);
}

const nextTask = () => new Promise(resolve => {
  const channel = new MessageChannel();
  channel.port1.onmessage = () => { channel.port1.close(); resolve(); };
  channel.port2.postMessage(0);
});

async function advance(step) {
  const end = state.now + step;
  do await nextTask(); while (fireNext(end));
  arrive(end, step);
}

// Sets the date back to its start and timers to their full delay, so that a reused page behaves as a new one.
function rewind() {
  state.origin = state.now;
  for (const timer of state.timers.values()) timer.due = state.now + timer.delay;
}

// A Weyl sequence through MurmurHash3's finaliser.
function randomFrom(seed) {
  return () => {
    let x = seed = (seed + 0x9e3779b9) | 0;
    x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
    x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
    return ((x ^ (x >>> 16)) >>> 0) / 2 ** 32;
  };
}

if (!settings.random) {
  const random = Math.random = randomFrom(1);
  crypto.getRandomValues = array => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.forEach((_, i) => { bytes[i] = random() * 256; });
    return array;
  };
  const digits = n => Array.from({ length: n }, () => Math.floor(random() * 16).toString(16)).join('');
  if (crypto.randomUUID) crypto.randomUUID = () => `${digits(8)}-${digits(4)}-4${digits(3)}-8${digits(3)}-${digits(12)}`;
}
