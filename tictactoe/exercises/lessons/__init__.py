"""The exercises and questions, in a module for each lesson. This is where the answers are."""
