"""Turns the chapters into a site, a PDF, and copies for readers and students."""
