"""One module a suite. Its measure() yields Markdown tables."""
