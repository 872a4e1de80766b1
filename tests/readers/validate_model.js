// Prints the Khronos validator's findings on a glTF file, as JSON. Usage: validate_model.js FILE
const validator = require("gltf-validator");
const bytes = require("fs").readFileSync(process.argv[2]);
validator.validateBytes(new Uint8Array(bytes), { maxIssues: 0 }).then((report) => {
    const serious = report.issues.messages.filter((message) => message.severity < 2);
    console.log(JSON.stringify({ errorsAndWarnings: serious.slice(0, 20), info: report.info }));
});
