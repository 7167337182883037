"""The offline builder, which mines a thesaurus from developers' text."""
