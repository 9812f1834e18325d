# From scores to tables, figures and the page.

stage("table_scores", "reporting.scores_table:scores")
stage("table_analogy", "reporting.analogy_tables:gram_analogy")
stage("table_similarity", "reporting.similarity_table:gram_similarity")
stage("table_sentiment", "reporting.sentiment_table:gram_sentiment")
stage("table_combined", "reporting.analogy_tables:combined_analogy")
stage("table_neighbors", "reporting.neighbors_table:gram_neighbors")
stage("table_lists", "reporting.lists_table:salience_lists", memory=0)
stage("table_salience", "reporting.salience_table:salience_similarity")
stage("table_senses", "reporting.sense_tables:senses")
stage("table_comparison", "reporting.comparison:compare")

stage("figure_tokenization", "reporting.tokenization_figure:gram_tokenization", memory=0)
stage("figure_phrase_pca", "reporting.phrase_pca:phrase_pca")
stage("figure_signals", "reporting.signals_figure:gram_signals", base_mb=600)
stage("figure_dimensions", "reporting.sweep_figures:dimensions")
stage("figure_rates", "reporting.sweep_figures:rates")

stage("page", "reporting.page:write_page", memory=0.3)
