"""A site: a folder of static files that is continued from run to run.

| module | job |
|---|---|
| `names` | what its files are called |
| `record` | what it remembers |
| `folder` | reading what earlier runs left there |
| `edition` | one run: which puzzles come, and which go |
| `changes` | the files that an edition writes and removes |
| `practice` | the practice puzzles |
| `pages` | the index, and the page of each puzzle |
| `installing` | the manifest, the icons and the service worker |

The scripts in `scripts/site` are the visitor's side.
"""
