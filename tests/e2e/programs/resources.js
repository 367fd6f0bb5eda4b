const mode = Number(require("fs").readFileSync(0, "utf8"));
const depth = (n) => (n === 0 ? 0 : depth(n - 1) + 1);
const held = [];
while (mode === 3 || (mode === 2 && held.length < 200)) held.push(new Array(1 << 17).fill(1.5));
console.log(mode === 1 ? depth(1000000) : held.length);
