import { type Json, type JsonObject, WritError } from '@writ/kernel';

/**
 * A stored form. A recipe says how to put a value together from other blobs. Each of those is named by the event that
 * holds the recipe or by an earlier one of its run, so whatever checks, exports or prunes a run need not read recipes.
 */
export type Recipe =
  | { readonly value: Json }
  /** The value of another blob, or the member of it that these keys lead to. */
  | { readonly hash: string; readonly path?: readonly string[] }
  /** A blob that is this text itself, and not JSON. */
  | { readonly text: string }
  | { readonly list: readonly Recipe[] }
  | { readonly map: readonly (readonly [string, Recipe])[] }
  /** Texts or lists end to end, or a map and then one of new keys. */
  | { readonly join: readonly Recipe[] };

/** No JSON begins like this, so no value can pose as a recipe. */
const MARK = 'recipe ';

export const toBlob = (recipe: Recipe): string =>
  'value' in recipe ? JSON.stringify(recipe.value) : MARK + JSON.stringify(recipe);

export const isRecipe = (blob: string): boolean => blob.startsWith(MARK);

export const fromBlob = (blob: string): Recipe =>
  isRecipe(blob) ? parseStored(blob.slice(MARK.length)) : { value: parseStored(blob) };

export function parseStored(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    throw damaged();
  }
}

export const damaged = (): WritError =>
  new WritError('journal_invalid', 'a stored event or value is damaged', { hint: 'See: writ audit verify' });

/** The blobs that a recipe names itself. */
export function referencesOf(recipe: Recipe): Extract<Recipe, { hash: string } | { text: string }>[] {
  if ('value' in recipe) return [];
  if ('hash' in recipe || 'text' in recipe) return [recipe];
  const inner = 'map' in recipe ? recipe.map.map(([, member]) => member) : 'list' in recipe ? recipe.list : recipe.join;
  return inner.flatMap(referencesOf);
}

export interface Source {
  blobOf(hash: string): string;
  recipeOf(hash: string): Recipe;
  valueOf(hash: string): Json;
}

/** A variable's recipe leads back through every append, so that chain is followed in loops and not by recursion. */
export function assemble(recipe: Recipe, source: Source): Json {
  const found = follow(recipe, source);
  if ('value' in found) return found.value;
  if ('text' in found) return source.blobOf(found.text);
  if ('map' in found) return Object.fromEntries(found.map.map(([key, member]) => [key, assemble(member, source)]));
  if ('list' in found)
    return found.list.map((item) =>
      'hash' in item && !item.path ? source.valueOf(item.hash) : assemble(item, source),
    );
  const pieces: Json[] = [];
  for (let stack: Recipe[] = [found], next = stack.pop(); next; next = stack.pop()) {
    const piece = follow(next, source);
    if ('join' in piece) stack.push(...piece.join.toReversed());
    else pieces.push(assemble(piece, source));
  }
  if (typeof pieces[0] === 'string') return pieces.join('');
  if (Array.isArray(pieces[0])) return pieces.flat() as Json[];
  return Object.fromEntries(pieces.flatMap((piece) => Object.entries(piece as JsonObject)));
}

/** What a reference comes to, without putting together anything on the way there. */
function follow(start: Recipe, source: Source): Exclude<Recipe, { hash: string }> {
  for (let recipe: Recipe | undefined = start, path: readonly string[] = []; recipe; ) {
    const [key] = path;
    if ('hash' in recipe) [recipe, path] = [source.recipeOf(recipe.hash), [...(recipe.path ?? []), ...path]];
    else if (key === undefined) return recipe;
    else if ('join' in recipe) recipe = recipe.join.findLast((each, index) => index === 0 || memberOf(each, key));
    else [recipe, path] = [memberOf(recipe, key), path.slice(1)];
  }
  throw damaged();
}

function memberOf(recipe: Recipe, key: string): Recipe | undefined {
  if ('map' in recipe) return recipe.map.find(([name]) => name === key)?.[1];
  const map = 'value' in recipe ? (recipe.value as JsonObject) : {};
  return Object.hasOwn(map, key) ? { value: map[key] as Json } : undefined;
}
