// All that a task's page needs: MiniWoB's page protocol, and helpers to lay a problem out.
// The page defines genProblem(), which fills the empty work area and calls core.instruct.

var WOB_DONE_GLOBAL = false, WOB_REWARD_GLOBAL = 0, WOB_RAW_REWARD_GLOBAL = 0, WOB_REWARD_REASON = null;
var WOB_EPISODE_ID = 0, WOB_TASK_READY = true, WOB_DATA_MODE = 'default';

var core = (() => {
  const SIDE = 160; // of the work area
  const WORDS = ('amber birch cedar delta ember fjord grove heron ivory jade kiln lotus maple north otter pearl quartz raven ' +
    'slate tulip umber viola wren yarn zinc acorn brook coral dune elm fern gale harp iris kelp lark moss nova opal plum').split(' ');
  const byId = id => document.getElementById(id);
  let reader, instruction, began = null, timers = [], taken = [], listeners;

  // FNV-1a of the seed's text starts a Weyl sequence, which MurmurHash3's finaliser scrambles.
  Math.seedrandom = seed => {
    let state = 0x811c9dc5;
    for (const char of String(seed)) state = Math.imul(state ^ char.codePointAt(0), 0x01000193);
    Math.random = () => {
      let x = state = (state + 0x9e3779b9) | 0;
      x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
      x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
      return ((x ^ (x >>> 16)) >>> 0) / 2 ** 32;
    };
  };

  addEventListener('load', () => {
    document.head.insertAdjacentHTML('afterbegin', `<style>
      body { margin: 0; width: 160px; background: #666; font: 11px Arial, "Liberation Sans", sans-serif; }
      #query { height: 50px; padding: 3px; box-sizing: border-box; background: #ff0; font-size: 10px; overflow: hidden; }
      #area { position: relative; height: 160px; background: #fff; overflow: clip; user-select: none; }
      #area > * { position: absolute; box-sizing: border-box; margin: 0; }
      #area button, #area input, #area select { font: inherit; }
      #area button { padding: 0; border: 1px solid #345; background: #cde; color: #000; }
      #area input[type=text], #area input[type=password] { border: 2px solid #777; outline: 0; }
      #area input[type=text]:focus, #area input[type=password]:focus { border-color: #06f; background: #def; }
      #area .tile { display: grid; place-items: center; }
      #sync-task-cover { position: absolute; inset: 0 auto auto 0; width: 160px; line-height: 210px; background: #111; color: #fff; text-align: center; }
    </style>`);
    document.body.insertAdjacentHTML('beforeend', '<div id="query"></div><div id="area"></div><div id="sync-task-cover">START</div>');
    byId('sync-task-cover').onclick = () => core.startEpisodeReal();
    addEventListener('click', event => reader?.clicked.add(event.target), true);
  });

  return {
    EPISODE_MAX_TIME: 10000,

    setDataMode(mode) { WOB_DATA_MODE = mode; },

    startEpisodeReal() {
      core.endEpisode(0);
      [WOB_DONE_GLOBAL, WOB_REWARD_GLOBAL, WOB_RAW_REWARD_GLOBAL, WOB_REWARD_REASON] = [false, 0, 0, null];
      reader = new TreeReader(element => element.id === 'query' || element.id === 'sync-task-cover');
      [taken, listeners, began] = [[], new AbortController(), Date.now()];
      byId('area').replaceChildren();
      byId('sync-task-cover').hidden = true;
      getSelection().removeAllRanges();
      core.after(core.EPISODE_MAX_TIME, () => core.endEpisode(-1, false, 'timed out'));
      genProblem();
    },

    endEpisode(reward, scaled, reason = null) {
      if (began === null) return;
      const left = Math.max(0, 1 - (Date.now() - began) / core.EPISODE_MAX_TIME);
      [WOB_DONE_GLOBAL, WOB_REWARD_GLOBAL, WOB_RAW_REWARD_GLOBAL, WOB_REWARD_REASON] = [true, scaled ? reward * left : reward, reward, reason];
      WOB_EPISODE_ID++;
      began = null;
      timers.splice(0).forEach(id => clearTimeout(id));
      listeners.abort();
      byId('sync-task-cover').hidden = false;
    },

    getUtterance: () => instruction,
    getDOMInfo: () => reader.read(document.body),

    element: ref => reader.element(ref),

    elementClick(ref) {
      const element = reader.element(ref);
      if (!element) return `there is no element ${ref}`;
      element.click();
      element.focus();
      return true;
    },

    // Shows the instruction, with each {key} replaced by that field.
    instruct(template, fields = {}) {
      instruction = { utterance: template.replace(/{(.+?)}/g, (_, key) => fields[key]), fields: Object.entries(fields) };
      byId('query').textContent = instruction.utterance;
    },

    // Ends the episode with 1, scaled by time, or with -1.
    judge(right) { core.endEpisode(right ? 1 : -1, right); },

    // A timer and a listener on the window that end with the episode.
    after(milliseconds, callback) { timers.push(setTimeout(callback, milliseconds)); },
    on(type, listener) { addEventListener(type, listener, { signal: listeners.signal }); },

    // A whole number from low up to, and without, high.
    randi: (low, high) => low + Math.floor(Math.random() * (high - low)),
    sample: list => list[core.randi(0, list.length)],
    shuffled: list => list.map(item => [Math.random(), item]).sort((a, b) => a[0] - b[0]).map(pair => pair[1]),
    words: n => core.shuffled(WORDS).slice(0, n),

    // Adds an element with those properties to the work area, or to a parent.
    make(tag, { style, ...properties } = {}, parent = byId('area')) {
      const element = Object.assign(document.createElement(tag), properties);
      if (style) element.style.cssText = style;
      return parent.appendChild(element);
    },

    // Adds an element of that size at a random place. If there is no room, all that were placed move.
    place(tag, width, height, properties) {
      const element = core.make(tag, properties);
      taken.push({ element, width, height });
      const clash = (a, b) => a.x < b.x + b.width + 4 && b.x < a.x + a.width + 4 && a.y < b.y + b.height + 4 && b.y < a.y + a.height + 4;
      const fit = (box, i) => {
        for (let tries = 0; tries < 50; tries++) {
          Object.assign(box, { x: core.randi(2, SIDE - box.width - 1), y: core.randi(2, SIDE - box.height - 1) });
          if (!taken.slice(0, i).some(other => clash(box, other))) return true;
        }
        return false;
      };
      for (let rounds = 0, fits = fit(taken.at(-1), taken.length - 1); !fits; fits = taken.every(fit)) {
        if (++rounds > 1000) throw new Error('the elements do not fit into the work area');
      }
      for (const box of taken) Object.assign(box.element.style, { left: box.x + 'px', top: box.y + 'px', width: box.width + 'px', height: box.height + 'px' });
      return element;
    },

    // Adds an OK button that judges by isRight(). Enter does the same.
    submit(isRight) {
      core.on('keydown', event => { if (event.key === 'Enter') core.judge(isRight()); });
      return core.place('button', 40, 24, { id: 'ok', textContent: 'OK', style: 'background: #8d8', onclick: () => core.judge(isRight()) });
    },

    // Lets an element be dragged, and calls dropped() when it is let go. While it is held it has a black border.
    draggable(element, dropped, { limit = position => position } = {}) {
      let grip = null;
      element.style.zIndex = 1;
      element.onmousedown = event => {
        grip = { x: event.clientX - element.offsetLeft, y: event.clientY - element.offsetTop };
        element.style.border = '4px solid #000';
      };
      core.on('mousemove', event => {
        if (!grip) return;
        const { x, y } = limit({ x: event.clientX - grip.x, y: event.clientY - grip.y });
        Object.assign(element.style, { left: x + 'px', top: y + 'px' });
      });
      core.on('mouseup', () => {
        if (!grip) return;
        grip = null;
        element.style.border = '';
        dropped();
      });
    },

    // Reports whether the centre of one element lies within another.
    within(inner, outer) {
      const a = inner.getBoundingClientRect(), b = outer.getBoundingClientRect();
      const x = a.left + a.width / 2, y = a.top + a.height / 2;
      return x >= b.left && x <= b.right && y >= b.top && y <= b.bottom;
    },
  };
})();
