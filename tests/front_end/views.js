export const resolve = (specifier, context, next) => {
  const isTheApps = context.parentURL?.includes("/app/static/");
  return next(isTheApps ? specifier.replace(/^\.\/views\//, "../../reporting/report/views/") : specifier, context);
};
