"""The app: requests in and pages out. `dominosa app` serves it.

A screen NAME consists of:

- `screens/NAME.py` with a `router`, which is found by itself. Its page is `pages.page(request,
  "NAME")`, and whatever else it answers lives under `/_/NAME/`.
- `templates/NAME.html`, which extends `base.html`, and `static/NAME.css` and `static/NAME.js`,
  which that loads. No script or style may be inline. `static/app.js` has what scripts share.
- A table `[NAME]` of phrases in each language. Templates and scripts both call `say`.
- Its name in `pages.NAVIGATION`, with phrases in `[nav]` and `[teaser]`.

Whatever takes thought runs through `work.work`. To refuse a request, raise any of our errors, or a
`pages.Refusal` for a status of your own. The visitor gets it as a sentence, in their language if
it is a `Phrase`, and beside the field of the first option that it names in backticks.
"""
