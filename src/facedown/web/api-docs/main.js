// Starts Swagger UI. This is a file because the content security policy forbids inline scripts.

// @ts-expect-error: swagger-ui-bundle.js defines this global.
SwaggerUIBundle({ url: "/openapi.json", domNode: document.querySelector("main"), deepLinking: true });
