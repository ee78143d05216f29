// The page's half of waiting, scrolling and dragging. It shares a scope with clock.js.

function counted(owner, name) {
  const original = owner[name];
  owner[name] = function (...args) {
    const promise = original.apply(this, args);
    const done = promise.then(() => {}, () => {}).then(() => state.fetches.delete(done));
    state.fetches.add(done);
    return promise;
  };
}
counted(window, 'fetch');
for (const name of ['arrayBuffer', 'blob', 'formData', 'json', 'text']) counted(Response.prototype, name);

// Resolves when the page has dealt with all that it fetched, or gives up on that after the limit.
async function calm(limit) {
  let timer;
  const late = new Promise(resolve => { timer = real.setTimeout(() => resolve(state.fetches.clear()), limit); });
  do {
    await Promise.race([late, Promise.all(state.fetches)]);
    await nextTask();
  } while (state.fetches.size);
  real.clearTimeout(timer);
  // Layout is what asks for fonts and for images named in CSS.
  for (const each of documents()) each.documentElement?.getBoundingClientRect();
}

const frame = () => new Promise(resolve => real.frame(() => resolve(true)));

// Returns the innermost element at a point of the view, and that point in the element's own frame.
function hit(x, y, root = document) {
  const element = root.elementFromPoint(x, y);
  if (element?.contentDocument) {
    const box = element.getBoundingClientRect();
    return hit(x - box.left - element.clientLeft, y - box.top - element.clientTop, element.contentDocument);
  }
  const inner = element?.shadowRoot?.elementFromPoint(x, y);
  return inner && inner !== element ? hit(x, y, element.shadowRoot) : { element, x, y };
}

function scrolls(element, overflow) {
  if (element === element.ownerDocument.scrollingElement) {
    return ![element, element.ownerDocument.body].some(e => e && /hidden|clip/.test(getComputedStyle(e)[overflow]));
  }
  return /auto|scroll/.test(getComputedStyle(element)[overflow]);
}

// Does what a wheel does, and has landed when it returns. It gives false over another origin's frame.
function wheel(viewX, viewY, deltaX, deltaY) {
  const { element, x, y } = hit(viewX, viewY);
  if (element?.contentWindow) return false;
  const event = new WheelEvent('wheel', { deltaX, deltaY, clientX: x, clientY: y, bubbles: true, cancelable: true, composed: true });
  if (!element?.dispatchEvent(event)) return true;
  for (let e = element; e; e = e.assignedSlot || e.parentElement || e.getRootNode().host || e.ownerDocument.defaultView.frameElement) {
    const { scrollLeft, scrollTop } = e;
    e.scrollBy({ left: scrolls(e, 'overflowX') ? deltaX : 0, top: scrolls(e, 'overflowY') ? deltaY : 0, behavior: 'instant' });
    if (e.scrollLeft !== scrollLeft || e.scrollTop !== scrollTop) break;
  }
  return true;
}

addEventListener('dragstart', event => { state.drag = event; }, true);

function dragStarted() {
  const event = state.drag;
  state.drag = null;
  return !!event && !event.defaultPrevented;
}

// The list of a dropdown and the picker of a date are windows of their own. The client asks for them only on a page that uses one.
const usesPicker = () => window.__wobSignal?.('picker');
addEventListener('focusin', event => {
  if (event.composedPath()[0].matches?.('select, input[list], input:is([type^=date], [type=time], [type=week], [type=month], [type=color])')) usesPicker();
}, true);
for (const { prototype } of [HTMLInputElement, HTMLSelectElement]) {
  const show = prototype.showPicker;
  prototype.showPicker = function () { usesPicker(); return show.call(this); };
}

// A window closes some time after it was asked to.
const closeWindow = window.close;
window.close = () => {
  closeWindow.call(window);
  if (window.closed) window.__wobSignal?.('closing');
};

function hasPicker(root) {
  return !!root.querySelector(':is(select, input):open') || [...root.querySelectorAll('*')].some(e => e.shadowRoot && hasPicker(e.shadowRoot));
}
const pickerIsOpen = () => [...documents()].some(hasPicker);

function emptyClipboard() {
  const empty = event => {
    event.clipboardData.setData('application/x-empty', '-');
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  document.activeElement?.blur(); // a password field refuses to copy
  addEventListener('copy', empty, true);
  document.execCommand('copy');
  removeEventListener('copy', empty, true);
}

if (paced) {
  // A blinking caret and gliding scrolls would go by the real clock.
  const still = new CSSStyleSheet();
  still.replaceSync('* { caret-animation: manual !important; scroll-behavior: auto !important; }');
  document.adoptedStyleSheets.push(still);
}

Object.defineProperty(window, '__wob', {
  value: { state, advance, skip, rewind, calm, frame, hit, wheel, dragStarted, pickerIsOpen, emptyClipboard },
});
