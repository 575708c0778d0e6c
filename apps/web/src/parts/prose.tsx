import { lexer, type MarkedToken, type Token } from 'marked';
import { createElement, type ReactNode } from 'react';
import { Block, visible } from './text.tsx';

/** Markdown as elements. Nothing in it becomes HTML, and nothing is fetched. */
export default function Prose({ text }: { text: string }) {
  return element('div', lexer(text), { className: 'prose' });
}

function element(tag: string, tokens: readonly Token[], props: object | null = null): ReactNode {
  return createElement(tag, props, ...(tokens as MarkedToken[]).map(draw));
}

function draw(token: MarkedToken): ReactNode {
  switch (token.type) {
    case 'heading':
      return element(`h${Math.min(6, token.depth + 1)}`, token.tokens);
    case 'paragraph':
      return element('p', token.tokens);
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return element(token.type, token.tokens);
    case 'text':
      return token.tokens ? element('span', token.tokens) : visible(token.text);
    case 'escape':
    case 'image':
      return token.text;
    case 'codespan':
      return <code>{visible(token.text)}</code>;
    case 'code':
      return <Block label="Example">{visible(token.text)}</Block>;
    case 'link':
      return /^https?:\/\//.test(token.href)
        ? element('a', token.tokens, { href: token.href, rel: 'noreferrer' })
        : element('span', token.tokens);
    case 'list':
      return createElement(
        token.ordered ? 'ol' : 'ul',
        { start: token.start || undefined },
        ...token.items.map((item) => element('li', item.tokens)),
      );
    case 'table': {
      const row = (tag: string, cells: typeof token.header) =>
        createElement('tr', null, ...cells.map((cell) => element(tag, cell.tokens)));
      const rows = [row('th', token.header), ...token.rows.map((cells) => row('td', cells))];
      return <table>{createElement('tbody', null, ...rows)}</table>;
    }
    case 'br':
    case 'hr':
      return createElement(token.type);
    case 'space':
    case 'def':
      return null;
    default:
      return visible(token.raw);
  }
}
