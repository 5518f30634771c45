# docs/android.md explains these choices. No package has been built from this file yet.

[app]
title = Daifugō referee
package.name = referee
package.domain = org.daifugo
version.regex = \nversion = "(.*)"
version.filename = %(source.dir)s/pyproject.toml

source.dir = .
source.include_exts = py,kv,po,onnx,jpg,mp4,ttf,txt
source.exclude_dirs = benchmarks,bin,build,companion_app/cli,companion_app/web,datasets,dist,docs,examples,models,release,runs,tests
requirements = python3,kivy,pyjnius,android,numpy,opencv,pillow,sqlite3,sympy,mpmath==1.3.0,babel,beautifulsoup4,soupsieve,cattrs,attrs,typing_extensions,charset_normalizer==2.1.1,budoux,noto-cjk-sans-jp-bold==0.0.1,noto-cjk-sans-jp-regular==0.0.1

orientation = portrait,landscape,portrait-reverse,landscape-reverse
android.manifest.orientation = fullUser
android.permissions = android.permission.CAMERA,android.permission.WAKE_LOCK
android.extra_manifest_xml = release/android-queries.xml
android.wakelock = True
android.presplash_color = #101a1c
android.archs = arm64-v8a
android.api = 33
android.minapi = 24
android.ndk_api = 24
android.release_artifact = apk
android.accept_sdk_license = True
# These are left out by default, and Shift JIS records need them.
android.whitelist = lib-dynload/*codec*,modules/*codec*,encodings/*

# The first release whose OpenCV, 4.12, runs the models.
p4a.branch = master
p4a.commit = v2026.05.09

[buildozer]
log_level = 2
