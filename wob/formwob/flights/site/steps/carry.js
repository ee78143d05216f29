// Hands the answers of the earlier pages on.
for (const [name, value] of new URLSearchParams(location.search)) {
  document.forms[0].append(Object.assign(document.createElement('input'), { type: 'hidden', name, value }));
}
