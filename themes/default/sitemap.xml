<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{# The protocol's limit. The pages of the navigation come first. #}
{% for name in names[:50000] %}
<url><loc>{{ base_url }}{{ name }}</loc></url>
{% endfor %}
</urlset>
