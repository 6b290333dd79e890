// A test server's own data: a temporary folder, and a schema of its own if WUREN_TEST_DATABASE names a PostgreSQL.
import { randomBytes } from 'node:crypto';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Storage {
  flags: string[];
  /** The SQLite files, or every PostgreSQL row as text. */
  contents(): Promise<Buffer>;
  remove(): Promise<void>;
}

/** With `original`, it is a copy of that data folder, and so always on SQLite. */
export async function freshStorage(original?: string): Promise<Storage> {
  const data = mkdtempSync(join(tmpdir(), 'wuren-web-'));
  const url = process.env.WUREN_TEST_DATABASE;
  if (original) cpSync(original, data, { recursive: true });
  if (original || !url) {
    const files = () => readdirSync(data).filter((name) => /\.db(-wal)?$/.test(name));
    return {
      flags: ['--data', data],
      contents: async () => Buffer.concat(files().map((name) => readFileSync(join(data, name)))),
      remove: async () => rmSync(data, { recursive: true }),
    };
  }

  const schema = `test_${randomBytes(8).toString('hex')}`;
  await query(url, `create schema ${schema}`);
  const dump = `select query_to_xml(format('select * from %I.%I', schemaname, tablename), false, false, '') as text
                from pg_tables where schemaname = '${schema}'`;
  return {
    flags: ['--data', data, '--database', `${url}?options=-csearch_path%3D${schema}`],
    contents: async () => Buffer.from((await query(url, dump)).map(({ text }) => text).join('\n')),
    async remove() {
      rmSync(data, { recursive: true });
      await query(url, `drop schema ${schema} cascade`);
    },
  };
}

async function query(url: string, sql: string): Promise<{ text: string }[]> {
  const client = new (await import('pg')).default.Client(url);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}
