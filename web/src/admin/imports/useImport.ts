// One file on its way in: previewed, perhaps read again in another encoding, then imported.
import { ref, shallowRef } from 'vue';
import { api, fileBody, problemOf, unwrap, type Schemas } from '../../shared/api';
import { useAction } from '../../shared/useAction';
import { loadCatalog } from '../catalog';

/** What Excel saves a CSV file as on a Chinese Windows. */
export const CHINESE_ENCODING = 'GB18030';

export function useImport(kind: string) {
  const fileName = ref('');
  /** Absent for UTF-8. */
  const encoding = ref<string>();
  const report = shallowRef<Schemas['ImportReport']>();
  let content = new Blob();

  async function send({ dryRun }: { dryRun: boolean }): Promise<void> {
    const params = { path: { kind }, query: { dry_run: dryRun, encoding: encoding.value } };
    report.value = await unwrap(api.POST('/admin/imports/{kind}', { params, ...fileBody(content) }));
  }

  async function preview(file: File): Promise<void> {
    fileName.value = file.name;
    encoding.value = report.value = undefined;
    // A copy, so that what is imported is what was previewed, even if the file is saved again meanwhile.
    content = new Blob([await file.arrayBuffer()]);
    await send({ dryRun: true });
  }

  function previewAs(name: string): Promise<void> {
    encoding.value = name;
    return send({ dryRun: true });
  }

  async function apply(): Promise<void> {
    try {
      await send({ dryRun: false });
    } catch (error) {
      // Something changed since the preview, such as a time being booked. A new preview says what.
      if (problemOf(error)?.code === 'invalid_rows') return send({ dryRun: true });
      throw error;
    }
    await loadCatalog();
  }

  const { busy, error, run } = useAction((step: () => Promise<void>) => step());
  return {
    fileName,
    encoding,
    report,
    busy,
    error,
    preview: (file: File) => run(() => preview(file)),
    previewAs: (name: string) => run(() => previewAs(name)),
    apply: () => run(apply),
  };
}
