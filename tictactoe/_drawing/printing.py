"""The start of a page that stands alone, and prints well."""

# The policy lets nothing that a student wrote run, or call on the network.
PAGE_HEAD = """<!DOCTYPE html><html lang="en"><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 15px/1.45 sans-serif; max-width: 860px; margin: 1em auto; padding: 0 1em;
  overflow-wrap: anywhere; print-color-adjust: exact; }
h2 { font-size: 19px; margin: 1.4em 0 .4em; break-after: avoid; }
table { border-collapse: collapse; }
td, th { border-bottom: 1px solid #ccc; padding: 3px 10px; overflow-wrap: break-word; }
pre { white-space: pre-wrap; }
.whole { break-inside: avoid; margin: 8px 0; }
@page { margin: 14mm; }
@media print { body { zoom: .78; } }
</style>"""
