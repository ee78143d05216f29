// Does the actions that name an element.

let scripted = false;
addEventListener('click', event => {
  const e = event.composedPath()[0];
  if (e.type === 'file') shared.chooser = e;
  if (event.isTrusted || scripted) outermost(window).__page.clicked(e);
}, true);
// A page may ask for files with an input that is in no document, whose events we would not hear.
for (const [prototype, method] of [[HTMLElement.prototype, 'click'], [HTMLInputElement.prototype, 'showPicker']]) {
  const original = prototype[method];
  prototype[method] = function () {
    if (this.type === 'file') shared.chooser = this;
    return original.call(this);
  };
}

function changed(e) {
  e.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  e.dispatchEvent(new Event('change', { bubbles: true }));
  return {};
}

const element = ref => reader.element(ref) ?? hooks.lookUp(ref);
const misfit = (ref, why) => ({ misfit: `element ${ref} ${why}` });

// Makes an action of a function on an element. It gives an object, which has a misfit if it did nothing.
const onAny = act => (ref, argument) => element(ref)?.isConnected ? act(element(ref), argument, ref) : misfit(ref, 'is no longer on the page');
const on = act => onAny((e, argument, ref) => e.matches(':disabled') ? misfit(ref, 'is disabled') : act(e, argument, ref));

function reached({ point, cover }, ref) {
  if (!cover) return { point };
  return misfit(ref, reader.refOf(cover) ? `is covered by element ${reader.refOf(cover)}` : 'is covered');
}

function focus(e, _, ref) {
  e.focus();
  return e.matches(':focus-within') || e.getRootNode().activeElement === e ? {} : misfit(ref, 'cannot have the focus');
}

function optionOf(e, wanted) {
  const options = [...e.options].filter(option => !option.matches(':disabled')), plain = text => tidy(text).toLowerCase();
  return options.find(o => o.label === wanted) ?? options.find(o => o.value === wanted) ?? options.find(o => plain(o.label) === plain(wanted));
}

const fileOf = ({ name, type, data }) => new File([Uint8Array.from(atob(data), char => char.charCodeAt(0))], name, { type });

Object.defineProperty(window, '__page', { value: {
  shared, read, element,

  clicked(e) {
    reader.clicked.add(e);
    hooks.clicked(reader.refOf(e));
  },

  // These give a point at which the mouse hits the element, if there is one.
  reach: on((e, _, ref) => reached(approach(e, true), ref)),
  reachAny: onAny((e, mayScroll, ref) => reached(approach(e, mayScroll), ref)),
  through: onAny((frame, { point, ref }) => reached(outward(frame, throughFrame(frame, point)), ref)),

  click: on(e => {
    scripted = true;
    if (e.click) e.click(); else e.dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true, composed: true }));
    scripted = false;
    e.focus();
    return {};
  }),

  focus: on(focus),

  isChecked: on((e, _, ref) => {
    const box = e.control ?? e;
    return box.matches('[type=checkbox], [type=radio]') || aria(box, 'ariaChecked') ? { yes: isChecked(box) } : misfit(ref, 'cannot be ticked');
  }),

  select: on((e, lines, ref) => {
    if (e.localName !== 'select') return misfit(ref, 'is no dropdown');
    if (modalOver(e)) return misfit(ref, 'is covered');
    const wanted = e.multiple && !lines ? [] : lines.split('\n'), options = wanted.map(text => optionOf(e, text));
    if (options.includes(undefined)) return misfit(ref, `has no option ${stringify(wanted[options.indexOf(undefined)])}`);
    if (options.length > 1 && !e.multiple) return misfit(ref, 'takes only one option');
    e.focus();
    e.selectedIndex = -1;
    for (const option of options) option.selected = true;
    return changed(e);
  }),

  set: on((e, value, ref) => {
    if (e.readOnly) return misfit(ref, 'is read-only');
    if (modalOver(e)) return misfit(ref, 'is covered');
    // The prototype's setter gets past frameworks that watch the element's own.
    const before = e.value, set = text => Object.getOwnPropertyDescriptor(Object.getPrototypeOf(e), 'value').set.call(e, text);
    e.focus();
    set(value);
    if (e.value.toLowerCase() === value.toLowerCase()) return changed(e);
    set(before);
    const example = { date: '2027-03-14', time: '15:04', 'datetime-local': '2027-03-14T15:04', month: '2027-03', week: '2027-W10', color: '#ff8000' }[e.type];
    return misfit(ref, `does not take ${stringify(value)} as a ${e.type}${example ? `; expected one like ${example}` : ''}`);
  }),

  selectAll: on((e, _, ref) => {
    if (!e.matches(':read-write')) return misfit(ref, e.readOnly ? 'is read-only, and takes no text' : 'takes no text');
    if (modalOver(e)) return misfit(ref, 'is covered');
    e.focus();
    if (e.select) e.select(); else e.ownerDocument.getSelection().selectAllChildren(e);
    return {};
  }),

  forgetChooser() {
    shared.chooser = null;
    return {};
  },

  choose(_, files) {
    const input = shared.chooser, chosen = new DataTransfer();
    if (!input) return { misfit: 'the click asked for no file' };
    if (files.length > 1 && !input.multiple) return { misfit: 'the page takes only one file' };
    for (const file of files) chosen.items.add(fileOf(file));
    input.files = chosen.files;
    return changed(input);
  },
} });
