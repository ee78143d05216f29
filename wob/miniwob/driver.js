// The client's half of MiniWoB's page protocol. It shares a scope with the scripts of package hand.
if (window === top) {
  // A click on the START cover would begin another episode and erase the result, as a double click's second might.
  addEventListener('click', event => {
    if (event.target.id === 'sync-task-cover') event.stopImmediatePropagation();
  }, true);

  let usualLimit, firstFocus;
  const icons = [];

  hooks.skip = e => /^(query|query-wrap|sync-task-cover|reward-display|click-canvas)$/.test(e.getAttribute('id'));
  // The refs of the DOM view are the page's: an embedded task's, a flight task's, or those of the rest of MiniWoB++.
  hooks.lookUp = ref => window.core?.element?.(ref) ?? (window.core?.flightChildWindow?.().$miniwob ?? window.core)?.previousDOMInfo?.[ref];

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
      reader = newReader();
      if (scrollX || scrollY) scrollTo(0, 0);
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

    read(step, withDOM) {
      if (usualLimit === undefined) return '{"left": true}';
      if (step && !WOB_DONE_GLOBAL) __wob.skip(step);
      // Reading the DOM after the end would upset the next episode's refs.
      return JSON.stringify(WOB_DONE_GLOBAL
        ? { done: true, reward: +WOB_REWARD_GLOBAL, raw: +WOB_RAW_REWARD_GLOBAL, reason: String(WOB_REWARD_REASON ?? '') }
        : { dom: withDOM ? core.getDOMInfo() : null });
    },
  } });
}
