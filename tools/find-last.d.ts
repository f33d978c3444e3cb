// Browsers of 2022 have these two. TypeScript lists them under ES2023, with methods that they lack.
interface Array<T> {
  findLast(test: (value: T, index: number) => unknown): T | undefined;
  findLastIndex(test: (value: T, index: number) => unknown): number;
}
