// Forwards requests to the URL in the first argument and adds the token in the second, for a client that can send no
// header of its own. It prints its own URL.
import { createServer, request } from "node:http";

const [target, token] = process.argv.slice(2);
const server = createServer((incoming, outgoing) => {
  const headers = [...incoming.rawHeaders, "Authorization", `Bearer ${token}`];
  const onward = request(new URL(incoming.url, target), { method: incoming.method, headers }, (reply) => {
    outgoing.writeHead(reply.statusCode, reply.rawHeaders);
    reply.pipe(outgoing);
  });
  onward.on("error", () => outgoing.destroy());
  incoming.pipe(onward);
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
