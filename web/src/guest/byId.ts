/** The options of a call to a route with `{id}` in its path. */
export const byId = (id: string) => ({ params: { path: { id } } });
