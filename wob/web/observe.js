// Describes an ordinary page, and does the actions that name an element. It shares a scope with tree.js.

const stringify = JSON.stringify, tidy = TreeReader.tidy;
const report = message => window.__wobReport?.(stringify(message));

const ROLES = {
  article: 'article', aside: 'complementary', button: 'button', dd: 'definition', details: 'group', dialog: 'dialog', dt: 'term',
  fieldset: 'group', form: 'form', h1: 'heading', h2: 'heading', h3: 'heading', h4: 'heading', h5: 'heading', h6: 'heading',
  hr: 'separator', img: 'img', li: 'listitem', main: 'main', menu: 'list', nav: 'navigation', ol: 'list', option: 'option', output: 'status',
  progress: 'progressbar', summary: 'button', table: 'table', td: 'cell', textarea: 'textbox', tr: 'row', ul: 'list',
};
const INPUT_ROLES = {
  button: 'button', submit: 'button', reset: 'button', image: 'button', file: 'button', color: 'button',
  checkbox: 'checkbox', radio: 'radio', range: 'slider', number: 'spinbutton', search: 'searchbox',
};
const NAMED_BY_CONTENT = /^(button|link|heading|cell|gridcell|columnheader|rowheader|option|tab|menuitem.*|treeitem|checkbox|radio|switch)$/;

function roleOf(e) {
  const given = e.getAttribute('role')?.trim().split(/\s+/)[0];
  if (given) return /^(none|presentation)$/.test(given) ? '' : given;
  switch (e.localName) {
    case 'a': case 'area': return e.hasAttribute('href') ? 'link' : '';
    case 'input': return e.list ? 'combobox' : INPUT_ROLES[e.type] ?? 'textbox';
    case 'select': return e.multiple || e.size > 1 ? 'listbox' : 'combobox';
    case 'th': return e.scope === 'row' || e.parentElement.querySelector('td') ? 'rowheader' : 'columnheader';
  }
  return e.isContentEditable && !e.parentElement?.isContentEditable ? 'textbox' : ROLES[e.localName] ?? '';
}

// The words of a node as a screen reader says them, without the control that they label.
function spoken(node, control) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.nodeType !== Node.ELEMENT_NODE || node === control || node.ariaHidden === 'true' || /^(script|style)$/.test(node.localName)) return '';
  const words = node.ariaLabel || node.getAttribute('alt') || [...node.childNodes].map(child => spoken(child, control)).join('');
  return getComputedStyle(node).display === 'inline' ? words : ` ${words} `;
}

// The main steps of the W3C's computation of an accessible name.
function nameOf(e, role) {
  const all = nodes => tidy([...nodes ?? []].filter(Boolean).map(node => spoken(node, e)).join(' '));
  const isButton = e.localName === 'input' && /^(button|submit|reset)$/.test(e.type);
  return all(e.getAttribute('aria-labelledby')?.split(/\s+/).map(id => e.getRootNode().getElementById(id)))
    || tidy(e.ariaLabel ?? '') || all(e.labels) || tidy(e.getAttribute('alt') ?? '')
    || isButton && (e.value || { submit: 'Submit', reset: 'Reset' }[e.type])
    || /^(fieldset|table)$/.test(e.localName) && all([e.querySelector(':scope > :is(legend, caption)')])
    || NAMED_BY_CONTENT.test(role) && all(e.childNodes)
    || tidy(e.getAttribute('title') ?? e.getAttribute('placeholder') ?? '');
}

// A field stays a password when the page reveals it.
const passwords = new WeakSet();
const isPassword = e => e.type === 'password' && passwords.add(e) || passwords.has(e);

const reader = new TreeReader(() => false, (e, node) => {
  node.role = roleOf(e);
  if (node.role || e.ariaLabel) node.name = nameOf(e, node.role);
  if (e.localName === 'select') node.options = [...e.options].filter(option => !option.disabled).map(option => option.label);
  if (e.matches(':disabled') || e.ariaDisabled === 'true') node.disabled = true;
  if (e.ariaChecked === 'true') node.value ??= true;
  if (isPassword(e)) [node.tag, node.value] = ['input_password', '•'.repeat(e.value.length)];
});

let scripted = false;
addEventListener('click', event => {
  try {
    if (event.isTrusted || scripted) top.__web.clicked(event.composedPath()[0]);
  } catch { /* a frame of another origin */ }
  stayInTab(event.composedPath().find(node => node.href));
}, true);
addEventListener('submit', event => stayInTab(event.target), true);
addEventListener('input', event => {
  const field = event.composedPath()[0];
  if (isPassword(field)) report({ field: `${location.pathname} ${field.name} ${field.id} ${field.attempt ?? 0}`, password: field.value });
}, true);
// What a control held before the agent came to it. A group of radio buttons counts as one control.
const found = new Map();
const keyOf = e => e.type === 'checkbox' ? `${e.name} ${e.value}` : e.name;
function stateOf(e) {
  if (e.type === 'radio') return e.getRootNode().querySelector(`[name="${CSS.escape(e.name)}"]:checked`)?.value;
  return e.type === 'checkbox' ? e.checked : e.value;
}
for (const type of ['pointerdown', 'focusin']) {
  addEventListener(type, event => {
    const e = event.composedPath()[0];
    if (e.name && e.type !== 'checkbox' && !found.has(keyOf(e))) found.set(keyOf(e), stateOf(e));
  }, true);
}
addEventListener('input', event => {
  const e = event.composedPath()[0], isBox = e.type === 'checkbox';
  if (!e.name) return;
  if (isBox && !found.has(keyOf(e))) found.set(keyOf(e), !e.checked);
  report({ field: keyOf(e), changed: stateOf(e) !== found.get(keyOf(e)), control: { name: e.name, option: isBox && e.checked && !e.required } });
}, true);
// What is typed after a field was left or submitted is another password.
addEventListener('change', event => { if (isPassword(event.target)) event.target.attempt = (event.target.attempt ?? 0) + 1; }, true);

// An agent has one tab, so what would open another opens here.
function stayInTab(element) {
  const target = element?.getAttribute?.('target') ?? document.querySelector('base[target]')?.target;
  if (element && target && !/^_(self|top|parent)$/.test(target) && !document.querySelector(`:is(iframe, frame)[name="${CSS.escape(target)}"]`)) {
    element.setAttribute('target', '_top');
  }
}
window.open = url => { if (url) top.location = new URL(url, location); return null; };

function changed(e) {
  for (const type of ['input', 'change']) e.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}

// Makes an action of a function on an element. It gives true, or says why it did nothing.
const on = act => (ref, text) => {
  const e = reader.element(ref);
  if (!e?.isConnected) return `element ${ref} is no longer on the page`;
  return e.matches(':disabled') ? `element ${ref} is disabled` : act(e, text, ref);
};

Object.defineProperty(window, '__web', { value: {
  read: () => stringify({ url: location.href, dom: reader.read(document.body ?? document.documentElement) }),

  clicked(element) {
    reader.clicked.add(element);
    report({ click: reader.refOf(element) });
  },

  // Scrolls to an element, and gives a point at which the mouse hits it, if there is one.
  reach(ref) {
    const e = reader.element(ref);
    if (!e?.isConnected || e.matches(':disabled, select, option')) return null;
    e.scrollIntoViewIfNeeded();
    const box = e.getClientRects()[0];
    if (!box) return null;
    let x = box.left + box.width / 2, y = box.top + box.height / 2;
    for (let frame = e; (frame = frame.ownerDocument.defaultView.frameElement);) {
      const outer = frame.getBoundingClientRect();
      [x, y] = [x + outer.left + frame.clientLeft, y + outer.top + frame.clientTop];
    }
    return e.contains(__wob.hit(x, y).element) ? { x, y } : null;
  },

  click: on(e => {
    scripted = true;
    if (e.click) e.click(); else e.dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true, composed: true }));
    scripted = false;
    e.focus();
    return true;
  }),

  select: on((e, wanted, ref) => {
    if (e.localName !== 'select') return `element ${ref} is no dropdown`;
    const options = [...e.options].filter(option => !option.disabled), plain = text => tidy(text).toLowerCase();
    const option = options.find(o => o.label === wanted) ?? options.find(o => o.value === wanted) ?? options.find(o => plain(o.label) === plain(wanted));
    if (!option) return `element ${ref} has no option ${stringify(wanted)}`;
    e.focus();
    option.selected = true;
    return changed(e);
  }),

  set: on((e, value, ref) => {
    if (e.readOnly) return `element ${ref} is read-only`;
    // The prototype's setter gets past frameworks that watch the element's own.
    const before = e.value, set = text => Object.getOwnPropertyDescriptor(Object.getPrototypeOf(e), 'value').set.call(e, text);
    e.focus();
    set(value);
    if (e.value.toLowerCase() === value.toLowerCase()) return changed(e);
    set(before);
    return `element ${ref} does not take ${stringify(value)} as a ${e.type}`;
  }),

  selectAll: on((e, _, ref) => {
    if (!e.matches(':read-write')) return `element ${ref} takes no text`;
    e.focus();
    if (e.select) e.select(); else e.ownerDocument.getSelection().selectAllChildren(e);
    return true;
  }),
} });
