/** The server's /metrics, as { "name{labels}": value }. */
export async function scrape(server) {
    const { body } = await server.request("GET", "/metrics");
    const samples = String(body).matchAll(/^([^#\s]+) (\S+)$/gm);
    return Object.fromEntries([...samples].map(([, name, value]) => [name, Number(value)]));
}
