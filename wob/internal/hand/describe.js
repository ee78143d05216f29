// Adds to a page's tree what a text agent needs. It shares a scope with tree.js, reach.js, act.js and the environment's script.

const stringify = JSON.stringify, tidy = TreeReader.tidy;

// The environment's script may replace these.
const hooks = { skip: () => false, annotate() {}, clicked() {}, lookUp() {} };

// Frames of one origin are read together, by the script of the outermost.
function outermost(view) {
  while (view.frameElement) view = view.parent;
  return view;
}
const shared = outermost(window).__page?.shared ?? { roots: new WeakMap(), internals: new WeakMap(), chooser: null };

// Notes what a method gives for an element, which the page may keep to itself.
function remember(prototype, method, store) {
  const original = prototype[method];
  prototype[method] = function (...args) {
    store.set(this, original.apply(this, args));
    return store.get(this);
  };
}
remember(Element.prototype, 'attachShadow', shared.roots);
remember(HTMLElement.prototype, 'attachInternals', shared.internals);

const aria = (e, property) => e[property] ?? shared.internals.get(e)?.[property];
const says = (e, property) => !/^(false|undefined|)$/.test(aria(e, property) ?? '');
const isChecked = e => e.matches('input:checked') || aria(e, 'ariaChecked') === 'true';

const STATES = {
  checked: isChecked,
  mixed: e => e.matches('[type=checkbox]:indeterminate') || [aria(e, 'ariaChecked'), aria(e, 'ariaPressed')].includes('mixed'),
  selected: e => e.matches('option:checked') || says(e, 'ariaSelected'),
  pressed: e => aria(e, 'ariaPressed') === 'true',
  current: e => says(e, 'ariaCurrent'),
  expanded: e => e.matches('details[open] > summary') || says(e, 'ariaExpanded'),
  collapsed: e => e.matches('details:not([open]) > summary') || aria(e, 'ariaExpanded') === 'false',
  required: e => e.matches(':required') || says(e, 'ariaRequired'),
  // An empty field is not invalid until the form has been tried.
  invalid: e => says(e, 'ariaInvalid') || e.matches(':user-invalid') || e.validity?.valid === false && !e.validity.valueMissing,
  readonly: e => e.readOnly === true || says(e, 'ariaReadOnly'),
  multiselectable: e => e.matches('select[multiple]') || says(e, 'ariaMultiSelectable'),
};

let browserSays; // the browser's functions for a role and a name, which it lends only while it inspects

// ARIA has no role for these controls, so the browser gives none.
function nearestRole(e) {
  if (e.matches('summary, input:is([type=color], [type=file])')) return 'button';
  if (e.localName === 'iframe') return 'document';
  return e.localName === 'input' || e.isContentEditable && !e.parentElement?.isContentEditable ? 'textbox' : 'generic';
}

function targetOf(link) {
  const [page, place] = link.href.split('#');
  if (place === undefined || page !== link.ownerDocument.URL.split('#')[0]) return link.protocol === 'javascript:' ? '' : link.href;
  return place && '#' + place;
}

function pictureOf(e, style) {
  const address = e.currentSrc || `${style.content} ${style.backgroundImage}`.match(/url\("(.*?)"\)/)?.[1];
  return /^http/.test(address) ? address.split(/[?#]/)[0].split('/').pop() : '';
}

let foreignFrames;

function annotate(e, node, style) {
  const role = browserSays.role(e);
  node.role = /^(none|generic|)$/.test(role ?? '') ? nearestRole(e) : role;
  node.name = tidy(browserSays.name(e) ?? '');
  node.states = Object.keys(STATES).filter(state => STATES[state](e));
  if (e.localName === 'select') node.options = [...e.options].filter(option => !option.matches(':disabled')).map(option => option.label);
  if (typeof e.href === 'string' && e.href) node.link = targetOf(e);
  if (!node.name) node.image = pictureOf(e, style);
  if (e.matches(':disabled') || e.closest('[aria-disabled=true]') || says(e, 'ariaDisabled')) node.disabled = true;
  node.value ??= isChecked(e) || (aria(e, 'ariaValueText') ?? aria(e, 'ariaValueNow'));
  if (isCovered(e, node.role !== 'generic')) node.covered = true;
  if (e.contentWindow && !e.contentDocument) foreignFrames.push({ ref: node.ref, x: node.left + e.clientLeft, y: node.top + e.clientTop });
  hooks.annotate(e, node);
}

const newReader = () => new TreeReader(e => hooks.skip(e), annotate, e => e.shadowRoot ?? shared.roots.get(e));
let reader = newReader();

// Refs count up from after base, and boxes are moved by x and y, for a frame that lies within another origin's page.
function read(role, name, base, x, y) {
  [browserSays, foreignFrames] = [{ role, name }, []];
  const dom = reader.read(document.body ?? document.documentElement, { base, x, y });
  return stringify({ url: location.href, dom, frames: foreignFrames });
}
