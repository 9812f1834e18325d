// Which tokens only repeat a term. This is `vectors/kinship.py` again; a browser test holds the two equal.

const STEM = 3;
const ENDING = 4;
const CHANGED = 2;

function areForms(firstWord, secondWord) {
  if (firstWord === secondWord) return true;
  const [first, second] = [[...firstWord], [...secondWord]];
  let stem = 0;
  while (first[stem] === second[stem]) stem++;
  const endings = [first.slice(stem), second.slice(stem)];
  const [changed, added] = endings.map((ending) => ending.length).sort((one, other) => one - other);
  if (stem < STEM || /\p{Nd}/u.test(endings.flat().join(""))) return false;
  if (changed === 0) return added <= ENDING;
  return changed <= CHANGED && added < ENDING && (stem > STEM || changed < added);
}

export function wordsOf(token) {
  return token.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "").match(/[^\s_-]+/g) ?? [token];
}

export function areKin(first, second) {
  const [shorter, longer] = first.length <= second.length ? [first, second] : [second, first];
  for (let start = 0; start + shorter.length <= longer.length; start++) {
    if (shorter.every((word, at) => areForms(word, longer[start + at]))) return true;
  }
  return false;
}
