// The client's half of MiniWoB's page protocol.
if (window === top) {
  // A click on the START cover would begin another episode and erase the result, as a double click's second might.
  addEventListener('click', event => {
    if (event.target.id === 'sync-task-cover') event.stopImmediatePropagation();
  }, true);

  let usualLimit, firstFocus;
  const icons = [];

  Object.defineProperty(window, '__miniwob', { value: {
    // Reports whether the page speaks the protocol. It also fetches the images of its style sheets,
    // which would otherwise come too late for the first observation that shows them.
    prepare() {
      __wob.skip(1000);
      if (!document.getElementById('sync-task-cover') || typeof core === 'undefined') return false;
      [usualLimit, firstFocus] = [core.EPISODE_MAX_TIME, document.activeElement];
      for (const sheet of document.styleSheets) {
        let rules = [];
        try { rules = sheet.cssRules; } catch { /* it did not load */ }
        for (const rule of rules) {
          const url = rule.style?.content.match(/url\("(.*?)"\)/)?.[1];
          if (url) icons.push(Object.assign(new Image(), { src: new URL(url, sheet.href ?? location.href) }));
        }
      }
      return true;
    },

    start(seed, mode, limit) {
      core.endEpisode(0);
      if (document.activeElement !== firstFocus) {
        document.activeElement.blur();
        firstFocus.focus();
      }
      // MiniWoB++ marks the click that ends an episode as one of the next.
      for (const element of document.querySelectorAll('[data-tampered]')) delete element.dataset.tampered;
      __wob.skip(1000); // what the last episode set going runs out
      __wob.rewind();
      core.EPISODE_MAX_TIME = limit || usualLimit;
      Math.seedrandom(seed);
      core.setDataMode(mode);
      core.startEpisodeReal();
      document.body.getBoundingClientRect(); // layout asks for images
    },

    ready(wait) {
      if (!WOB_TASK_READY) __wob.skip(wait);
      return WOB_TASK_READY;
    },

    instruction() {
      const said = core.getUtterance();
      if (typeof said === 'string') return { utterance: said };
      // A list of pairs keeps its order. An object's keys are sorted, as in the Python environment.
      const pairs = Array.isArray(said.fields) ? said.fields : Object.entries(said.fields ?? {}).sort();
      return { utterance: said.utterance, fields: pairs.map(([key, value]) => ({ key, value: String(value) })) };
    },

    read(step) {
      if (step && !WOB_DONE_GLOBAL) __wob.skip(step);
      // Reading the DOM after the end would upset the next episode's refs.
      return JSON.stringify(WOB_DONE_GLOBAL
        ? { done: true, reward: +WOB_REWARD_GLOBAL, raw: +WOB_RAW_REWARD_GLOBAL, reason: String(WOB_REWARD_REASON ?? '') }
        : { dom: core.getDOMInfo() });
    },
  } });
}
