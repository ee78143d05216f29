// Tells the environment of clicks, passwords and changed controls. It shares a scope with the scripts of package hand.

const report = message => window.__wobReport?.(stringify(message));

hooks.clicked = ref => report({ click: ref });

// A field stays a password when the page reveals it.
const passwords = new WeakSet();
const isPassword = e => e.type === 'password' && passwords.add(e) || passwords.has(e);

hooks.annotate = (e, node) => {
  if (isPassword(e)) [node.tag, node.value] = ['input_password', '•'.repeat(e.value.length)];
};

addEventListener('input', event => {
  const field = event.composedPath()[0];
  if (isPassword(field)) report({ field: `${location.pathname} ${field.name} ${field.id} ${field.attempt ?? 0}`, password: field.value });
}, true);
// What is typed after a field was left or submitted is another password.
addEventListener('change', event => { if (isPassword(event.target)) event.target.attempt = (event.target.attempt ?? 0) + 1; }, true);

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
