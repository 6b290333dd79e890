// As much of the mini-program's framework as the pages use.

type PageQuery = Partial<Record<string, string>>;

declare function App(app: object): void;

declare function Page<Data extends object, Rest extends object>(
  page: { data: Data } & Rest & ThisType<Rest & { data: Data; setData(changes: Partial<Data>): void }>,
): void;
