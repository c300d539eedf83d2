"""The `openai` engine: a model behind any OpenAI-compatible server. It runs on the event loop."""
