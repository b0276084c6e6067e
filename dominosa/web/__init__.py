"""The app: requests in and pages out. `dominosa app` serves it.

A screen NAME consists of:

- `screens/NAME.py` with a `router`, which is found by itself. Its page is `pages.page(request,
  "NAME")`, and whatever else it answers lives under `/_/NAME/`.
- `templates/NAME.html`, which extends `base.html` and fills its block `main`.
- `static/NAME.css` and `static/NAME.js`, which that loads. No script or style may be inline. The
  script imports `static/app.js`, which runs the masthead and has what scripts share.
- A table `[NAME]` of phrases in each language. Templates and scripts both call `say`.
- Its name in `pages.NAVIGATION`, with the phrases `nav.NAME` and `teaser.NAME`, and an icon in
  `templates/home.html`.

To keep a visitor's work, set `has_drafts` in the template and use `static/drafts.js`.

Whatever takes thought runs through `work.work`. To refuse a request, raise any of our errors, or a
`pages.Refusal` for a status of your own. The visitor gets it as a sentence, in their language if
it is a `Phrase`. Ask with `ask` inside `attempt`, and the sentence stands beside the control that
is named like its first `NamedOption`.
"""
