"""The command line, the terminal, HTTP and MCP: thin, with no decisions of their own."""
