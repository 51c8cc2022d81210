"""The pages and endpoints, a module to a subject. Each offers `routes`."""
