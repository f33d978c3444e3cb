// Reads an OpenAPI description from standard input, and prints its schemas as TypeScript types.

import { json } from "node:stream/consumers";
import openapiTS, { astToString } from "openapi-typescript";

const types = await openapiTS(await json(process.stdin), {
  rootTypes: true,
  rootTypesNoSchemaPrefix: true,
  defaultNonNullable: false, // A request may leave out a key that has a default.
});
process.stdout.write(`// Generated from the server's schemas by ./dev types. Do not edit.\n\n`);
process.stdout.write(astToString(types));
