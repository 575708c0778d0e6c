import fc from 'fast-check';

// Generators of YAML and JSON text as people write it. Each is a function of a source of choices, so that a failure
// is replayed from its seed, and no library that the edits use has a part in making the text.

/** Gives `write` a way to choose among its arguments. Smaller numbers give earlier, plainer choices. */
const written = (write) =>
  fc.array(fc.nat(999), { minLength: 300, maxLength: 300 }).map((numbers) => {
    let at = 0;
    return write((...choices) => choices[(numbers[at++] ?? 0) % choices.length]);
  });

const KEYS = ['a', 'name', 'on', 'x-y', 'two words', 'é', '8080'];
const SCALARS = [
  ...['1', 'text', 'two words', '1.50', 'true', 'no', '~', 'null', 'a#b', 'http://x/y', '-5', '2001-01-01', '0x1F'],
  ...['"say \\"a\\" # b"', "'it''s'", '""', '!!int 42', '!!str 42', '!Ref name', '!!float "1"'],
];

export const yamlFiles = written((pick) => {
  let anchors = [];
  let count = 0;
  const comment = () => pick('', '', '', ' # note', '   # a: b - c');
  const between = (pad) => pick('', '', '', '', '\n', `\n${pad}# note`, `\n${pad}      # deeper: - x`, '\n# edge');
  const keys = () => [...new Set([pick(...KEYS), pick(...KEYS), pick(...KEYS)])].slice(0, pick(1, 2, 3));
  const spell = (key) => pick(key, key, key, `"${key}"`, `'${key}'`);
  const anchored = (write) => {
    const name = pick('', '', '', '', `n${count++}`);
    const text = write();
    if (name) anchors.push(name);
    return name ? ` &${name}${text}` : text;
  };

  function flow(depth, pad) {
    const gap = pick('', '', ' ', `\n${pad}  `, ` # note\n${pad}  `);
    const scalars = SCALARS.filter((each) => !each.includes(':'));
    const item = () => (depth > 0 && pick(false, false, true) ? flow(depth - 1, pad) : pick(...scalars));
    const list = (items) => `${gap}${items.join(`,${gap || ' '}`)}${pick('', '', ',')}${gap}`;
    return pick(
      () => `[${list(keys().map(item))}]`,
      () => `{${list(keys().map((key) => `${spell(key)}: ${item()}`))}}`,
      () => pick('[]', '{}', '{ }', '{a, name: }', '[a: 1]'),
    )();
  }

  function blockScalar(pad) {
    const lines = pick(
      ['one'],
      ['one', 'two'],
      ['one', '', '  deeper', '# no comment'],
      ['k: v', '- x  '],
      ['one', ''],
    );
    const header = pick('|', '|', '>', '|-', '>-', '|+');
    return ` ${header}${comment()}${lines.map((line) => `\n${line && `${pad}  ${line}`}`).join('')}`;
  }

  function map(depth, pad) {
    const members = keys().map((key) => `${spell(key)}${pick(':', ':', ':', ' :')}${value(depth, pad, true)}`);
    return members.join(`\n${pad}`);
  }

  /** All that follows a `:` or a `-`. */
  function value(depth, pad, inMap) {
    const deeper = pad + pick('  ', '    ');
    const list = (at) => keys().map(() => `\n${at}-${item(depth - 1, at)}`);
    const leaves = [
      () => anchored(() => ` ${pick(...SCALARS)}`) + comment() + between(pad),
      () => `${pick(' ', '   ')}${pick(...SCALARS)}${comment()}`,
      () => anchored(() => blockScalar(pad)) + pick('', '', `\n${pad}# note`),
      () => anchored(() => ` ${flow(1, deeper)}`) + comment() + between(pad),
      () => comment() + between(pad),
      () => pick(`${comment()}\n${deeper}below`, ` folded\n${deeper}plain`, ` "folded\n${deeper}quoted"`) + comment(),
      () => (anchors.length > 0 ? ` *${pick(...anchors)}${comment()}` : ' 1'),
    ];
    const nested = [
      () => anchored(() => `${pick('', '', ' !Thing')}${comment()}${between(pad)}\n${deeper}${map(depth - 1, deeper)}`),
      () => anchored(() => comment() + list(inMap ? pick(deeper, pad) : deeper).join('')),
    ];
    return pick(...leaves, ...(depth > 0 ? [...nested, ...nested, ...nested] : []))();
  }

  const item = (depth, pad) => (pick(false, true) ? ` ${map(depth, `${pad}  `)}` : value(depth, pad, false));

  function document() {
    anchors = [];
    const merged = () => `base: &base\n  a: 1\n  name: {a: 2}\nmerged:\n  <<: *base\n  on: 2\n${map(1, '')}`;
    const plain = () => map(2, '');
    return pick(plain, plain, plain, plain, merged, () => `-${item(1, '')}\n-${item(1, '')}`)();
  }

  const documents = Array.from({ length: pick(1, 1, 1, 2, 3) }, document);
  const text = pick('', '', '# top\n', '---\n') + documents.join(pick('\n---\n', '\n--- # next\n', '\n...\n---\n'));
  return (text + pick('\n', '', '\n', '\n\n')).replaceAll('\n', pick('\n', '\n', '\r\n'));
});

export const jsonFiles = written((pick) => {
  const unit = pick('  ', '\t', '    ', '');
  const hasComments = pick(false, true);
  const comment = () => (hasComments ? pick('', '', ' // a, "b": }', ' /* c, ] */', ' /* d\n e */') : '');

  function value(depth, pad) {
    const isSpread = unit !== '' && pick(true, true, false);
    const inner = pad + unit;
    const wrap = (open, items, close) => {
      const last = hasComments && items.length > 0 ? pick('', ',') : '';
      if (!isSpread) return `${open}${items.join(pick(',', ', '))}${last}${pick('', ' ')}${close}`;
      const lines = items.map((item, at) => `\n${inner}${item}${at < items.length - 1 ? ',' : last}${comment()}`);
      return `${open}${comment()}${lines.join('')}${pick('', '', `\n${inner}${comment()}`)}\n${pad}${close}`;
    };
    const keys = () => [pick(...KEYS), pick(...KEYS), pick(...KEYS)].slice(0, pick(2, 1, 3, 0));
    const member = (key) => `"${key}"${pick(': ', ':', ' : ')}${value(depth - 1, inner)}`;
    const object = () => wrap('{', keys().map(member), '}');
    const array = () =>
      wrap(
        '[',
        keys().map(() => value(depth - 1, inner)),
        ']',
      );
    const scalar = () => pick('1', '1.50', '-1e3', 'null', 'true', '"a"', '"// \\"x\\" \\u00e9"', '"😀"');
    return (depth === 0 ? scalar : depth === 3 ? object : pick(scalar, scalar, object, array))();
  }

  return (value(3, '') + pick('\n', '', comment())).replaceAll('\n', pick('\n', '\n', '\r\n'));
});

const text = fc.oneof(
  fc.constantFrom('=', '<<', 'l1\nl2\n', 'l1\nl2', 'no', '1e3', '1_000', '0o7', '1:30', '2001-01-01', '~', '', '---'),
  fc.string({
    unit: fc.constantFrom(...'ab1 \n\n\t\r:#-?"\'\\{[,|>&*!%@=é😀\0\u007f\u0085\u00a0\u2028\ufeff'),
    maxLength: 6,
  }),
);
const scalar = fc.oneof(text, text, fc.constantFrom(0, 42, -1.5, 1e21, 1e-7, true, null));

export const values = fc.oneof(
  { arbitrary: scalar, weight: 3 },
  fc.array(scalar, { maxLength: 2 }),
  fc.dictionary(text, fc.oneof(scalar, fc.array(scalar, { maxLength: 2 })), { maxKeys: 2, noNullPrototype: true }),
);
