import shxlate from "shxlate/vite";

export default { plugins: [shxlate({ width: 640, height: 360 })], build: { target: "es2022" } };
