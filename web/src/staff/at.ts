/** The part of a call that names its record, as in `api.GET('/admin/orders/{id}', at(id))`. */
export function at(id: string) {
  return { params: { path: { id } } };
}
